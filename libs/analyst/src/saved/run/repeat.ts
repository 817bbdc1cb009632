import { AppError, type Language, type Phrase } from '@app/core';
import type { Result } from '../../analyst.contract.js';
import { drawChart, rowsNeeded } from '../../charts/draw-chart.js';
import { sourceName } from '../../charts/source-name.js';
import { escapeMarkdown } from '../../markdown.js';
import { describeResult } from '../../observation.js';
import type { Choices, Missing, Preview, Recipe, Step } from '../../saved.contract.js';
import { readingNotes } from '../../tools/reading-notes.js';
import type { Draft, Workbench } from '../../workbench.js';
import type { Bindings } from './bindings.js';
import { Labels } from './labels.js';
import { planRun } from './plan-run.js';
import { resultTable } from './result-table.js';
import { notes } from './wording.js';
import { writeCode } from './write-code.js';

const WORDS = {
  en: { period: 'Period', sheet: 'Sheet', files: 'Files', colon: ': ', comma: ', ' },
  zh: { period: '期间', sheet: '工作表', files: '文件', colon: '：', comma: '、' },
};
const CANNOT_RUN: Phrase = {
  en: 'The saved analysis cannot run on these files. Map what is missing, and run it again.',
  zh: '已保存的分析无法在这些文件上运行。请为缺少的内容指定对应项后重新运行。',
};

/** Runs a recipe's steps, and writes the report from their results alone. */
export async function repeat(recipe: Recipe, choices: Choices, bench: Workbench): Promise<Draft> {
  const { catalog, task } = bench;
  const { preview, bindings } = await planRun(
    recipe,
    catalog,
    choices,
    (sql) => bench.lookUp(sql),
    task.language,
  );
  if (preview.missing.length > 0) return refusal(preview.missing, task.language);

  const labels = new Labels(bindings);
  // All are written first, so that a value that one of them cannot take stops the run before it starts.
  const codes = recipe.steps.map((step) => writeCode(step, bindings, labels));
  const firstBlock = recipe.steps.findIndex(({ language }) => language === 'python');
  const sections: string[] = [];
  for (const [index, step] of recipe.steps.entries()) {
    const code = (index === firstBlock ? activeTableLine(bindings) : '') + codes[index]!;
    const results = await runStep({ ...step, title: step.title && labels.update(step.title) }, code, bench);
    sections.push(...present(step, results, bench));
  }

  const reply = [heading(preview, bench), ...sections].join('\n\n');
  // The heading and the titles state parameters, which are no findings.
  const isInTable = (offset: number): boolean => reply[reply.lastIndexOf('\n', offset) + 1] === '|';
  const figures = (await bench.check(reply)).filter(({ offset }) => isInTable(offset));
  return { reply, answered: true, figures, remarks: readingNotes(bench) };
}

function activeTableLine(bindings: Bindings): string {
  const table = bindings.table(bindings.recipe.active_table ?? '');
  return table && table.name !== bindings.catalog.active?.name ? `df = ${table.name}.copy()\n` : '';
}

async function runStep({ language, title, charts }: Step, code: string, bench: Workbench): Promise<Result[]> {
  const earlier = bench.results.length;
  const maxRows = charts.length > 0 ? Math.max(...charts.map(({ layout }) => rowsNeeded(layout))) : undefined;
  let whole: Result | undefined;
  await bench.step(
    { action: 'CODE', language, turn: bench.steps.length + 1, thought: null, code },
    async () => {
      if (language === 'python') return bench.python(code, { wholeEvidence: true });
      whole = await bench.query(code, { title, maxRows });
      return describeResult(whole, bench.task.language).text;
    },
  );
  return whole ? [whole] : bench.results.slice(earlier);
}

function present({ shown, percent_columns, charts }: Step, results: Result[], bench: Workbench): string[] {
  const { language } = bench.task;
  const problems = charts.flatMap(({ result, layout }) => {
    try {
      if (results[result]) bench.charts.push(drawChart(results[result], layout, language));
      return [];
    } catch (error) {
      // A pie that this month's negative value rules out is no reason to withhold the figures.
      if (error instanceof AppError) return warning(error.text[language]);
      throw error;
    }
  });
  const tables = results.flatMap((result) => [
    ...(result.title ? [`**${escapeMarkdown(result.title)}**`] : []),
    resultTable(result, percent_columns, bench),
  ]);
  return [...(shown || problems.length > 0 ? tables : []), ...problems];
}

function heading({ parameters, notes: said }: Preview, { catalog, task }: Workbench): string {
  const words = WORDS[task.language];
  const lines = [
    [words.files, catalog.files.map(({ name }) => name).join(words.comma)],
    ...parameters.map(({ name, kind, value }) => [
      kind === 'period' || kind === 'sheet' ? words[kind] : name,
      kind === 'sheet' ? sourceName(value!, catalog) : value!,
    ]),
  ].map((line) => `- ${line.map(escapeMarkdown).join(words.colon)}`);
  return [lines.join('\n'), ...said.map(warning)].join('\n\n');
}

function refusal(missing: Missing[], language: Language): Draft {
  const lines = missing.map(
    ({ text, suggestion }) =>
      `- ${escapeMarkdown(text + (suggestion ? notes.suggestion(suggestion)[language] : ''))}`,
  );
  return {
    reply: `${CANNOT_RUN[language]}\n\n${lines.join('\n')}`,
    answered: false,
    figures: [],
    remarks: [],
  };
}

const warning = (text: string): string => `> ⚠ ${escapeMarkdown(text)}`;
