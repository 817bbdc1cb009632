import type { Batches, FileCell } from './cells.js';

// Without it, Excel reads the file in the machine's own code page.
const BYTE_ORDER_MARK = '\uFEFF';
const STARTS_A_FORMULA = /^(?:\s*[=+\-@＝＋－＠]|[\t\r\n])/;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?$/;
const LOSES_DIGITS = /^(?:0\d+|-?\d{16,}|-?\d{14,}\.\d+|\d+e\d+)$/i;

export async function* csvText(headers: string[], batches: Batches): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + line(headers.map((text) => ({ kind: 'text', text })));
  for await (const rows of batches) yield rows.map(line).join('');
}

function line(cells: FileCell[]): string {
  // An empty line would be skipped by most readers.
  return `${cells.map(field).join(',') || '""'}\r\n`;
}

function field(cell: FileCell): string {
  if (cell?.kind !== 'text') return cell?.text ?? '';
  let { text } = cell;
  // CSV has no types. A tab after the digits does not show, and makes Excel keep them all.
  if (LOSES_DIGITS.test(text)) text += '\t';
  if (STARTS_A_FORMULA.test(text) && !NEGATIVE_NUMBER.test(text)) text = `'${text}`;
  // Where Excel splits lines at semicolons, what follows one starts a cell.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
