import { type Cell, formatNumber } from '@app/figures';
import { Decimal } from 'decimal.js';

export { escapeMarkdown, formatNumber, markdownTable } from '@app/figures';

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
