import { examples, note, quoted } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';
import type { Block } from './blocks.js';
import type { Section } from './layout.js';
import type { Merges } from './merges.js';
import { sampleOf } from './region.js';
import { isClosingText, isPageMark } from './words.js';

const MARKED = /[:：]$|^([一二三四五六七八九十]+、|[(（][一二三四五六七八九十]+[)）]|【.+】$)/;
const KEYED = /^[^:：\d]{1,12}[:：]\s*\S/;
const LINE_ITEM = /^(其中|[加减]|of which|less|add)\s*[:：]/i;
const MAX_NESTING = 3;

/** The rows that hold one text and nothing else, as far as they are no data: headings, and remarks between rows. */
export function findLoneLines(
  block: Block,
  merges: Merges,
  rows: Int32Array,
): { headings: Section[]; remarks: number[] } {
  const { region } = block;
  const { grid, cells } = region;
  const places: number[] = [];
  for (let at = 0; at < rows.length; at++) if (region.count(rows[at]!) === 1) places.push(at);
  if (places.length === 0 || places.length > rows.length * 0.8) return { headings: [], remarks: [] };

  const lines = places
    .map((at) => ({ at, row: rows[at]!, column: region.filled(rows[at]!)[0]! }))
    .filter(({ row, column }) => cells.look(row, column) === 'text')
    .map((line) => ({ ...line, label: grid.text(line.row, line.column) }));
  const full = sampleOf(rows, 200).filter((row) => region.count(row) > 1);
  const firstColumn = Math.min(...full.map((row) => region.filled(row)[0]!));
  const fewest = full.map((row) => region.count(row)).sort((a, b) => a - b)[Math.floor(full.length / 4)] ?? 0;
  const typical = full.map((row) => grid.text(row, firstColumn));
  const isUnusual = (test: (text: string) => boolean): boolean =>
    typical.filter(test).length * 4 <= typical.length;

  const remarks = new Set(
    isUnusual(isClosingText) ? lines.filter(({ label }) => isPageMark(label) || isClosingText(label)) : [],
  );
  const candidates = lines.filter(
    (line) => !remarks.has(line) && line.column <= firstColumn + 1 && line.at < rows.length - 1,
  );
  const marks = [MARKED, KEYED].filter((mark) => isUnusual((text) => mark.test(text)) || mark === MARKED);
  const closers = new Set(
    rows.length <= 1_000 ? [...rows].flatMap((row) => closedHeading(region.texts(row)[0] ?? '')) : [],
  );
  const standsApart =
    full.length > 1 &&
    full.every(
      (row) =>
        cells.look(row, firstColumn) !== 'text' || closedHeading(grid.text(row, firstColumn)).length > 0,
    );

  const marked = candidates.filter(
    ({ row, column, label }) =>
      merges.width(row, column) > 1 ||
      (marks.some((mark) => mark.test(label)) && !LINE_ITEM.test(label)) ||
      closers.has(label.toLowerCase()) ||
      column < firstColumn ||
      (standsApart && column === firstColumn && fewest > 2),
  );
  // Unmarked, they must look like nothing else: the table opens with one, and each has full rows below it.
  const isPattern =
    candidates.length > 1 &&
    candidates[0]!.at === 0 &&
    candidates.length === lines.length - remarks.size &&
    candidates.length * 2 <= rows.length &&
    candidates.every(
      ({ at, column }, index) =>
        column <= firstColumn && candidates[index + MAX_NESTING - 1]?.at !== at + MAX_NESTING - 1,
    ) &&
    (candidates.slice(1).every(({ row }) => region.count(row - 1) === 0) ||
      (fewest > 2 && isFull(block, full) && !marked.some(({ label }) => /[:：]$/.test(label))));
  const headings = (isPattern ? candidates : marked).map(({ row, label }) => ({
    row,
    label: label.replace(/\s*[:：]$/, ''),
  }));
  return { headings, remarks: [...remarks].map(({ row }) => row) };
}

export function sectionsNote(sections: Section[], column: string): ReadingNote {
  const list = examples(sections, ({ label }) => quoted(label));
  return note(
    'sections',
    `Headings inside the table (${sections.length}) are no rows of data: ${list}. The added column "${column}" gives each row its heading.`,
    `表格中的分组标题（${sections.length} 个）不是数据行：${list}。新增的 "${column}" 列标明每行所属的分组。`,
  );
}

/** `Total expenses` closes the heading `Expenses`. */
function closedHeading(text: string): string[] {
  const rest = text.replace(/^(sub-?)?total( for)?\s*|\s*((sub-?)?total|[小合总]\s*计)$/i, '');
  return rest === text ? [] : [rest.toLowerCase()];
}

/** Among rows with blanks here and there, a row with nothing but its name is only one more. */
function isFull({ region }: Block, rows: number[]): boolean {
  const most = Math.max(...rows.map((row) => region.count(row)));
  return rows.every(
    (row) => region.count(row) === most || region.texts(row).some((text) => closedHeading(text).length > 0),
  );
}
