import type { Phrase } from '@app/core';
import { headersOf, type Result } from '../../analyst.contract.js';
import { cellText, formatNumber, formatPercent, markdownTable } from '../../markdown.js';
import type { Workbench } from '../../workbench.js';

const SHOWN_ROWS = 50;
const NO_ROWS: Phrase = { en: 'No row matches.', zh: '没有符合条件的行。' };
const CUT: Phrase = {
  en: 'Only the first rows are shown. The result has them all.',
  zh: '这里只显示前面的行，完整内容见计算结果。',
};
const REMARKS = /^(说明|同口径增长率|Remark|Like for like)$/;
const NAMES_A_LABEL = /(^|[\s_])(id|no|code|year|month|period)$|([编单工]号|[编代]码|年份?|月份|期间)$/i;

type Cell = Result['rows'][number][number];

export function resultTable(result: Result, percentColumns: number[], { catalog, task }: Workbench): string {
  const { columns, rows, row_count } = result;
  if (rows.every((row) => row.every((cell) => cell === null))) return NO_ROWS[task.language];

  const texts = catalog.tables.flatMap((table) => table.columns).filter(({ type }) => type === 'text');
  const write = (cell: Cell, at: number): string => {
    const [name, text] = [columns[at]!, cellText(cell)];
    const isNumber = typeof cell === 'number' || /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text);
    const isLabel =
      texts.some((column) => column.name === name) || (NAMES_A_LABEL.test(name) && !text.includes('.'));
    if (!isNumber || isLabel) return text;
    return percentColumns.includes(at) ? formatPercent(Number(cell)) : formatNumber(cell as number | string);
  };
  // A tool's result has columns for remarks, which are mostly empty.
  const isShown = (_: string, at: number): boolean =>
    !result.title || !REMARKS.test(columns[at]!) || rows.some((row) => cellText(row[at] ?? null) !== '');
  const table = markdownTable(
    headersOf(result).filter(isShown),
    rows.slice(0, SHOWN_ROWS).map((row) => row.map(write).filter(isShown)),
  );
  return row_count > SHOWN_ROWS ? `${table}\n\n${CUT[task.language]}` : table;
}
