import { Decimal } from 'decimal.js';

/** Keeps a name or a cell from a user's data as plain text inside a report. */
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

function rounded(value: number): string {
  const exact = new Decimal(value);
  if (exact.isInteger()) return exact.toFixed();
  return exact.abs().lt(1) ? exact.toSignificantDigits(4).toFixed() : exact.toFixed(2);
}
