import type { Area } from '../grid/area.js';
import type { ReadingNote, TableCorrection } from '../reading.contract.js';

export interface LayoutColumn {
  /** The column's place in the sheet. */
  index: number;
  /** Unique in its table whatever the case. Header levels are joined with ` / `. */
  name: string;
  /** From the header or the table's unit line. It is dropped if the column turns out to hold no amounts. */
  unit?: string;
}

/** A subtotal, a total, or another row that is computed from other rows. */
export interface TotalRow {
  row: number;
  /** The row's own words, such as `华东 / 小计`. Empty when it has none. */
  label: string;
  /** The farthest row that it was found to add up. */
  reach?: number;
}

/** A heading that stands for the rows below it, up to the next one. */
export interface Section {
  row: number;
  label: string;
}

/** Where one table lies in its sheet. Rows are places in the sheet, counted from zero. */
export interface Layout {
  /** From the first header row to the last row, totals included. */
  area: Area;
  headerRows: number;
  columns: LayoutColumn[];
  /** The rows of data, in order. */
  rows: Int32Array;
  totals: TotalRow[];
  /** Headings inside the table, in order. They become a last column with this name. */
  sections?: { name: string; starts: Section[] };
  notes: ReadingNote[];
  /** The user's correction that this table follows. */
  correction?: TableCorrection;
}
