import { readFile } from 'node:fs/promises';
import { RunSavedAnalysis, SavedAnalyses } from '@app/analyst';
import {
  type Preview,
  previewRequestSchema,
  type Recipe,
  recipeSchema,
} from '@app/analyst/saved.contract.js';
import { parseInput } from '@app/core';
import { Tasks } from '@app/tasks';
import { analyseAtTerminal } from '../terminal-analysis.js';
import { type OutputOptions, printable } from '../terminal.js';

export interface RunOptions extends OutputOptions {
  set?: Record<string, string>;
  map?: Record<string, string>;
}

export async function run(recipePath: string, paths: string[], options: RunOptions): Promise<void> {
  const recipe = await readRecipe(recipePath);
  await analyseAtTerminal(paths, options, {
    async start({ app, caller, fileIds }) {
      const saved = app.get(SavedAnalyses);
      const { id } = await saved.add(caller.userId, recipe);
      const request = parseInput(previewRequestSchema, {
        file_ids: fileIds,
        parameters: options.set,
        mapping: options.map,
      });
      console.error(printable(describe(await saved.preview(caller, id, request))));
      return app.get(Tasks).start(app.get(RunSavedAnalysis), { ...request, saved_analysis_id: id }, caller);
    },
  });
}

async function readRecipe(path: string): Promise<Recipe> {
  const text = await readFile(path, 'utf8');
  try {
    return parseInput(recipeSchema, JSON.parse(text.replace(/^\uFEFF/, '')));
  } catch (cause) {
    const why = cause instanceof SyntaxError ? 'It is not JSON.' : (cause as Error).message;
    throw new Error(`${path} is not a saved analysis that this version can run. ${why}`, { cause });
  }
}

function describe({ parameters, missing, notes }: Preview): string {
  return [
    ...parameters.map(
      ({ name, value, saved_value }) =>
        `${name} = ${value ?? '?'}${value === saved_value ? '' : ` (was ${saved_value})`}`,
    ),
    ...notes,
    ...missing.map(({ kind, name, text, suggestion }) =>
      kind === 'period'
        ? `${text} Use --set period=...`
        : `${text} Use --map "${name}=${suggestion ?? '...'}"`,
    ),
  ].join('\n');
}
