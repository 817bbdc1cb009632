import { headersOf, type Result } from '../analyst.contract.js';
import { cellText, escapeMarkdown, markdownTable } from '../markdown.js';
import type { Draft, Workbench } from '../workbench.js';

const SHOWN = { results: 3, rows: 10, columns: 12 };

const WORDS = {
  en: {
    heading: '**This analysis is incomplete.** The model used all its turns without writing a report.',
    found: 'This is what it had computed, which may not answer the question:',
    nothing: 'It had computed nothing. Try a narrower question.',
    more: 'Only the start of this result is shown.',
    lastProblem: 'The last query failed:',
  },
  zh: {
    heading: '**分析未完成。** 模型用完了全部轮次，仍未写出报告。',
    found: '以下是已算出的结果，不一定能回答您的问题：',
    nothing: '尚未算出任何结果，请尝试把问题问得更具体。',
    more: '仅显示该结果的开头部分。',
    lastProblem: '最后一次查询失败：',
  },
};

/** Written by code from the results, since the model has had its turns. */
export async function incompleteReport(bench: Workbench): Promise<Draft> {
  const words = WORDS[bench.task.language];
  const distinct = new Map(bench.results.map((result) => [result.code, result]));
  const tables = [...distinct.values()].slice(-SHOWN.results).map((result) => startOf(result, words.more));
  const reply = [words.heading, tables.length > 0 ? words.found : words.nothing, ...tables].join('\n\n');

  const problem = bench.lastFailure?.text[bench.task.language].split('\n')[0];
  const remarks = problem ? [`${words.lastProblem} ${escapeMarkdown(problem)}`] : [];
  return { reply, answered: false, figures: await bench.check(reply), remarks };
}

function startOf(result: Result, more: string): string {
  const { columns, rows, row_count } = result;
  const table = markdownTable(
    headersOf(result).slice(0, SHOWN.columns),
    rows.slice(0, SHOWN.rows).map((row) => row.slice(0, SHOWN.columns).map(cellText)),
  );
  return row_count > SHOWN.rows || columns.length > SHOWN.columns ? `${table}\n\n${more}` : table;
}
