import { checkLimit } from '../limits.js';
import { uniqueName } from '../names.js';
import { examples, note, quoted, rowNumbers } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';
import type { Block } from './blocks.js';
import { nameColumns } from './column-names.js';
import { fillDittoMarks } from './ditto-marks.js';
import { fillerNotes, findFillerRows } from './filler-rows.js';
import { fillGroupLabels } from './group-labels.js';
import type { Layout, LayoutColumn } from './layout.js';
import type { Merges } from './merges.js';
import { type Surroundings, surroundingNotes } from './outside-text.js';
import { without } from './region.js';
import { findLoneLines, sectionsNote } from './sections.js';
import { findTotals } from './totals/find-totals.js';
import { takesTableUnit } from './units.js';

/** Names a block's columns, and tells its rows of data from its headings, totals and page breaks. */
export function layOut(
  block: Block,
  merges: Merges,
  around: Surroundings,
  unit: string | undefined,
  earlier: Layout[],
): Layout {
  const { region, area, headerRows, correction } = block;
  const { cells } = region;
  const named = nameColumns(block, merges);
  const columns = named.columns.map((column) => withTableUnit(column, unit));
  const filled = region.rowsBetween(area.top + headerRows, area.bottom);
  checkLimit('cells', filled.length * columns.length);

  const kept = new Set(correction?.keep_rows?.map((row) => row - 1));
  const leftOut = new Set(correction?.leave_out_rows?.map((row) => row - 1));
  const isOurs = (row: number): boolean => !kept.has(row) && !leftOut.has(row);
  const repeatedHeaders = block.repeatedHeaders.filter(isOurs);
  const onPages = without(filled, [...repeatedHeaders, ...block.pageLines.filter(isOurs)]);
  const fillers = headerRows > 0 ? findFillerRows(region, columns, onPages).filter(isOurs) : [];
  const body = without(onPages, fillers);
  const mergeNotes = merges.settle(body, columns);

  const lone = findLoneLines(block, merges, body);
  const headings = [
    ...block.headings.map((row) => ({ row, label: region.texts(row).join(' ') })),
    ...lone.headings,
  ].filter(({ row }) => isOurs(row));
  const remarks = lone.remarks.filter(isOurs);
  const candidates = without(body, [...lone.headings.map(({ row }) => row).filter(isOurs), ...remarks]);
  const declared = block.totalRows ? [...filled.subarray(-block.totalRows)] : [];
  const above = earlier.filter(
    ({ area: other }) => other.bottom < area.top && other.left <= area.right && other.right >= area.left,
  );
  const found = findTotals(cells, columns, candidates, { kept, leftOut, declared, headings, above });
  const rows = without(candidates, [...found.totals.map(({ row }) => row), ...leftOut]);

  const sections = [...headings, ...found.groups].sort((a, b) => a.row - b.row);
  const sectionColumn = uniqueName('section', new Set(columns.map(({ name }) => name)));
  const headingRows = new Set(block.headings);
  const lines = [...block.pageLines.filter((row) => isOurs(row) && !headingRows.has(row)), ...remarks];
  const notes = [
    ...surroundingNotes(around),
    ...named.notes,
    ...repeatedHeaderNotes(repeatedHeaders),
    ...innerLineNotes(block, lines),
    ...emptyRowNotes(area.bottom - area.top + 1 - headerRows - filled.length),
    ...fillerNotes(fillers),
    ...leftOutNotes(leftOut),
    ...(sections.length > 0 ? [sectionsNote(sections, sectionColumn)] : []),
    ...mergeNotes,
    ...fillDittoMarks(region.grid, columns, rows),
    ...fillGroupLabels(cells, columns, rows),
    ...found.notes,
  ];
  const layout = { area, headerRows, columns, rows, totals: found.totals, notes, correction };
  return sections.length > 0 ? { ...layout, sections: { name: sectionColumn, starts: sections } } : layout;
}

function withTableUnit(column: LayoutColumn, unit: string | undefined): LayoutColumn {
  return !column.unit && unit && takesTableUnit(column.name, unit) ? { ...column, unit } : column;
}

function repeatedHeaderNotes(rows: number[]): ReadingNote[] {
  if (rows.length === 0) return [];
  const list = rowNumbers(rows);
  const en = `Rows that repeat the header are left out (${rows.length}): ${list}.`;
  return [note('repeated_header', en, `有 ${rows.length} 行是重复的表头，未计入：第 ${list} 行。`)];
}

function innerLineNotes({ region }: Block, rows: number[]): ReadingNote[] {
  if (rows.length === 0) return [];
  const list = examples(rows, (row) => quoted(region.texts(row).join(' | ')));
  const en = `Titles, page footers and remarks between the rows are left out (${rows.length}): ${list}.`;
  return [note('text_inside', en, `数据行之间有 ${rows.length} 行标题、页脚或说明，未计入：${list}。`)];
}

function emptyRowNotes(count: number): ReadingNote[] {
  if (count <= 0) return [];
  return [
    note(
      'empty_rows',
      `Empty rows inside the table are skipped (${count}).`,
      `已跳过表格中的 ${count} 个空行。`,
    ),
  ];
}

function leftOutNotes(rows: Set<number>): ReadingNote[] {
  if (rows.size === 0) return [];
  const list = rowNumbers(rows);
  const en = `Rows are left out as the user asked (${rows.size}): ${list}.`;
  return [note('left_out_rows', en, `已按用户的更正排除 ${rows.size} 行：第 ${list} 行。`)];
}
