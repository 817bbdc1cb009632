import { Kind } from '../grid/kind.js';
import { note, rowNumbers } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';
import type { LayoutColumn } from './layout.js';
import type { Region } from './region.js';

const RULE = /^[-=+:_ ]{2,}$/;
const COLUMN_NUMBER = /^[(（]?(\d{1,3})[)）]?(栏|\s*[=＝].+)?$/;
const COLUMN_MARK = /^[(（]?([栏欄列]\s*[次号]|[甲乙丙丁类款项]|[-–—*]+)[)）]?$/;
const SERIAL_HEADER = /^(序号|序號|行号|#|no\.?|s\/?n|s\.? ?no\.?)$/i;

/** The rows that belong to a form and not to its data: a rule or column numbers under the header, and unused lines. */
export function findFillerRows(region: Region, columns: LayoutColumn[], rows: Int32Array): number[] {
  const [first, second] = rows;
  if (first === undefined || second === undefined) return [];
  const isFiller = isRule(region, first) || numbersColumns(region, first, second);
  return [...(isFiller ? [first] : []), ...unusedLines(region, columns, rows.subarray(Number(isFiller)))];
}

export function fillerNotes(rows: number[]): ReadingNote[] {
  if (rows.length === 0) return [];
  const list = rowNumbers(rows);
  const en = `Rows that hold only a line number, column numbers or dashes are left out (${rows.length}): ${list}.`;
  return [note('filler_rows', en, `有 ${rows.length} 行只有序号、栏次或分隔线，未计入：第 ${list} 行。`)];
}

function isRule(region: Region, row: number): boolean {
  const texts = region.texts(row);
  return texts.every((text) => RULE.test(text)) && texts.some((text) => text.length > 3);
}

/** `栏次 | 1 | 2 | 3=1+2`, as on official forms. */
function numbersColumns(region: Region, row: number, next: number): boolean {
  const texts = region.texts(row);
  const marks = texts.filter((text) => COLUMN_MARK.test(text));
  const numbers = texts.filter((text) => !COLUMN_MARK.test(text));
  if (numbers.length < 2 || numbers.some((text, at) => Number(COLUMN_NUMBER.exec(text)?.[1]) !== at + 1))
    return false;
  // 甲 is also the first of 甲, 乙 and 丙.
  if (marks.length > 0) return marks.some((mark) => /\p{L}/u.test(mark)) && region.texts(next)[0] !== '乙';
  const { cells } = region;
  const overWords = region.filled(row).filter((column) => cells.look(next, column) === 'text');
  return numbers.length > 3 && overWords.length > 1;
}

/** Lines that were numbered ahead of use. Their formulas may show zeros or errors. */
function unusedLines(region: Region, [serial, ...others]: LayoutColumn[], rows: Int32Array): number[] {
  const { cells, grid } = region;
  if (!serial || others.length < 2 || !SERIAL_HEADER.test(serial.name)) return [];
  const label = others.find(({ index }) => cells.look(rows[0]!, index) === 'text');
  if (!label) return [];
  const { kinds } = grid.column(label.index);
  const isBlank = (row: number, column: number): boolean =>
    cells.amount(row, column) === 0 || ['empty', 'missing'].includes(cells.look(row, column));
  const isUnused = (row: number): boolean =>
    (kinds[row] ?? Kind.Empty) === Kind.Empty &&
    cells.look(row, serial.index) === 'number' &&
    others.every(({ index }) => isBlank(row, index));
  return [...rows.filter(isUnused)];
}
