import type { CellReader } from './columns/cell-reader.js';
import { ColumnCells } from './columns/column-cells.js';
import { describeColumn, shortText } from './columns/describe-column.js';
import { columnNotes } from './columns/remarks.js';
import { typeColumn } from './columns/type-column.js';
import type { TypedColumn } from './columns/typed-column.js';
import { typeOf } from './columns/value-text.js';
import { areaAddress, cellAddress, columnLetters } from './grid/area.js';
import type { Grid } from './grid/grid.js';
import { uniqueName } from './names.js';
import { examples, note, quoted, rowNumbers } from './notes.js';
import type { ReadingNote, TableContent } from './reading.contract.js';
import type { Layout, TotalRow } from './tables/layout.js';
import { totalWordIn } from './tables/totals/labels.js';

const PREVIEW_ROWS = 5;

export interface TypedRows {
  name: string;
  columns: TypedColumn[];
  /** Each row's place in its sheet, counted from zero. */
  sheetRows: Int32Array;
}

export interface TypedTable extends TypedRows {
  sheet: string;
  range: string;
  headerRows: number;
  notes: ReadingNote[];
  /** The subtotal and total rows, under the same columns, after one for their label. */
  totals?: TypedRows;
}

export function typeTable(name: string, reader: CellReader, layout: Layout): TypedTable {
  const { grid, decimalMark } = reader;
  const columns = layout.columns.map(({ index, name, unit }): TypedColumn => {
    const correction = layout.correction?.columns?.[columnLetters(index)];
    const cells = new ColumnCells(grid, index, layout.rows);
    return { name, index, ...typeColumn(cells, { name, unit, decimalMark, ...correction }) };
  });
  return {
    name,
    columns: [...columns, ...sectionColumns(grid, layout, layout.rows)],
    sheetRows: layout.rows,
    sheet: grid.name,
    range: areaAddress(layout.area),
    headerRows: layout.headerRows,
    notes: [
      ...grid.notes,
      ...layout.notes,
      ...hiddenRowNotes(grid, layout),
      ...formulaNotes(grid, layout),
      ...columnNotes(columns),
      ...strayTotalNotes(reader, layout, columns),
    ],
  };
}

export function typeTotals(
  name: string,
  { grid, decimalMark }: CellReader,
  layout: Layout,
  detail: TypedColumn[],
): TypedRows {
  const { texts } = grid;
  const sheetRows = Int32Array.from(layout.totals, ({ row }) => row);
  const label: TypedColumn = {
    name: uniqueName('label', new Set(detail.map((column) => column.name))),
    values: {
      form: 'text',
      texts,
      ids: Int32Array.from(layout.totals, (total) => (total.label ? texts.add(total.label) : -1)),
    },
    remarks: [],
  };
  const columns = detail.slice(0, layout.columns.length).map(({ name, index, unit, values }): TypedColumn => {
    const cells = new ColumnCells(grid, index!, sheetRows);
    return { name, index, ...typeColumn(cells, { name, unit, decimalMark, type: typeOf(values) }) };
  });
  return {
    name,
    columns: [label, ...columns, ...sectionColumns(grid, layout, sheetRows, layout.totals)],
    sheetRows,
  };
}

/** A total over several sections belongs to none of them. */
function sectionColumns(
  { texts }: Grid,
  { sections }: Layout,
  rows: Int32Array,
  totals: TotalRow[] = [],
): TypedColumn[] {
  if (!sections) return [];
  const { name, starts } = sections;
  let [next, id] = [0, -1];
  const ids = rows.map((row, at) => {
    for (; next < starts.length && starts[next]!.row <= row; next++)
      id = starts[next]!.label ? texts.add(starts[next]!.label) : -1;
    const reach = totals[at]?.reach ?? row;
    return reach < (starts[next - 1]?.row ?? 0) || reach >= (starts[next]?.row ?? Infinity) ? -1 : id;
  });
  return [{ name, values: { form: 'text', texts, ids }, remarks: [] }];
}

export function describeRows({ name, columns, sheetRows }: TypedRows): TableContent {
  const preview = Array.from({ length: Math.min(PREVIEW_ROWS, sheetRows.length) }, (_, row) =>
    columns.map(({ values }) => shortText(values, row)),
  );
  return { name, rows: sheetRows.length, preview, columns: columns.map(describeColumn) };
}

/** The companion table takes the detail's types. A label such as 合计 in a column of dates is no loss. */
function strayTotalNotes(reader: CellReader, { totals }: Layout, detail: TypedColumn[]): ReadingNote[] {
  const { grid, decimalMark } = reader;
  const totalRows = Int32Array.from(totals, ({ row }) => row);
  const strays = detail.flatMap(({ name, index, unit, values }) => {
    if (totals.length === 0 || values.form === 'text') return [];
    const rows = totalRows.filter(
      (row) => reader.look(row, index!) !== 'text' || !totalWordIn(grid.text(row, index!)),
    );
    const { remarks } = typeColumn(new ColumnCells(grid, index!, rows), {
      name,
      unit,
      decimalMark,
      type: typeOf(values),
    });
    const cells = remarks.flatMap(({ kind, cells }) =>
      kind === 'stray_cells' || kind === 'error_cells' ? cells : [],
    );
    return cells.length > 0 ? [{ name, cells }] : [];
  });
  if (strays.length === 0) return [];
  const list = examples(strays, ({ name, cells }) => `${name} (${examples(cells, quoted)})`);
  const en = `In the total rows, cells that do not fit their column's type are read as empty: ${list}.`;
  const zh = `合计行中与所在列类型不符的单元格按空值读取：${list}。`;
  return [{ ...note('stray_total_cells', en, zh), columns: strays.map(({ name }) => name) }];
}

function hiddenRowNotes({ hiddenRows }: Grid, { rows }: Layout): ReadingNote[] {
  if (hiddenRows.length === 0) return [];
  const isHidden = new Set(hiddenRows);
  const hidden = rows.filter((row) => isHidden.has(row));
  if (hidden.length === 0) return [];
  const list = rowNumbers(hidden);
  const en = `Rows that are hidden or filtered out in the sheet are counted (${hidden.length}): ${list}.`;
  return [
    note('hidden_rows', en, `工作表中有 ${hidden.length} 行被隐藏或筛选掉，已照常计入：第 ${list} 行。`),
  ];
}

function formulaNotes({ unsavedFormulas }: Grid, { area }: Layout): ReadingNote[] {
  // Their cells are empty, so a row or column of nothing else lies just outside the table.
  const near = unsavedFormulas.filter(
    ({ row, column }) =>
      row >= area.top && row <= area.bottom + 1 && column >= area.left - 1 && column <= area.right + 1,
  );
  return near.length > 0 ? [unsavedFormulasNote(near)] : [];
}

export function unsavedFormulasNote(cells: Grid['unsavedFormulas'], sheet = ''): ReadingNote {
  const list = examples(cells, ({ row, column }) => (sheet && `${sheet}!`) + cellAddress(row, column));
  return note(
    'unsaved_formulas',
    `Formulas saved without their values are read as empty (${cells.length}): ${list}. Open the file in Excel or WPS and save it to fill them in.`,
    `有 ${cells.length} 个公式没有保存计算结果，按空值读取：${list}。用 Excel 或 WPS 打开并重新保存即可补全。`,
  );
}
