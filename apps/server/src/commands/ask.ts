import { writeFile } from 'node:fs/promises';
import { AnalyzeData, SavedAnalyses } from '@app/analyst';
import { Tasks } from '@app/tasks';
import { analyseAtTerminal, type Terminal } from '../terminal-analysis.js';
import type { OutputOptions } from '../terminal.js';

export interface AskOptions extends OutputOptions {
  save?: string;
}

export function ask(paths: string[], message: string, options: AskOptions): Promise<void> {
  const { save } = options;
  return analyseAtTerminal(paths, options, {
    start: ({ app, caller, fileIds }) =>
      app.get(Tasks).start(app.get(AnalyzeData), { message, file_ids: fileIds }, caller),
    afterAnswer: save === undefined ? undefined : (terminal, taskId) => saveTo(save, terminal, taskId),
  });
}

async function saveTo(path: string, { app, caller }: Terminal, taskId: string): Promise<void> {
  const saved = app.get(SavedAnalyses);
  const { id } = await saved.save(caller.userId, { task_id: taskId });
  const { recipe } = await saved.get(caller, id);
  await writeFile(path, `${JSON.stringify(recipe, null, 2)}\n`);
}
