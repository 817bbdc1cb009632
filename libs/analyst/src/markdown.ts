import { Decimal } from 'decimal.js';
import type { Result } from './analyst.contract.js';

type Cell = Result['rows'][number][number];

/** Keeps a name or a cell from a user's file as plain text inside a report. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|~#$&]/g, '\\$&');
}

export function markdownTable(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const escaped = (cells: string[]): string => line(cells.map(escapeMarkdown));
  const holdsNumbers = (column: number): boolean =>
    rows.every((row) => /^[-+]?[\d,.]*%?$/.test(row[column] ?? ''));
  const alignments = header.map((_, column) => (holdsNumbers(column) ? '--:' : '---'));
  return [escaped(header), line(alignments), ...rows.map(escaped)].join('\n');
}

/** An exact decimal keeps every digit. A float is rounded to two places, or to four digits when it is below one. */
export function formatNumber(value: number | string): string {
  const [whole = '', fraction] = (typeof value === 'string' ? value : rounded(value)).split('.');
  return whole.replace(/\B(?=(\d{3})+$)/g, ',') + (fraction ? `.${fraction}` : '');
}

/** A fraction as a percentage with two places, or with as many as it takes not to read as zero. */
export function formatPercent(fraction: number): string {
  const percent = new Decimal(fraction).times(100);
  const isTiny = !percent.isZero() && percent.abs().lt(0.01);
  return `${formatNumber(isTiny ? percent.toSignificantDigits(1).toFixed() : percent.toFixed(2))}%`;
}

/** A value of a column, or a summary of its values, as the file shows them. */
export function formatValue(value: number | string, column?: { isPercentage?: boolean }): string {
  return column?.isPercentage ? formatPercent(Number(value)) : formatNumber(value);
}

/** The difference of two such values. That of two percentages is in points. */
export function formatChange(change: number | string, column?: { isPercentage?: boolean }): string {
  return formatValue(change, column).replace('%', ' pp');
}

export function cellText(cell: Cell): string {
  return cell === null ? '' : String(cell);
}

function rounded(value: number): string {
  const exact = new Decimal(value);
  if (exact.isInteger()) return exact.toFixed();
  return exact.abs().lt(1) ? exact.toSignificantDigits(4).toFixed() : exact.toFixed(2);
}
