import * as XLSX from 'xlsx';
import * as codePages from 'xlsx/dist/cpexcel.full.mjs';
import { type Cell, cellAddress, type Grid, gridRow, type Workbook } from '../grid.js';
import { checkLimit } from '../limits.js';
import { examples, note } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';
import { damaged, passwordProtected, unsupportedContent } from '../refusals.js';
import { excelCell } from './excel-cell.js';

XLSX.set_cptable(codePages);

export function readExcel(bytes: Buffer, format: 'xlsx' | 'xls'): Workbook {
  const { SheetNames, Sheets, Workbook: settings } = parse(bytes);
  if (SheetNames.length === 0) throw damaged();
  checkLimit('sheets', SheetNames.length);

  const grids = SheetNames.map((name, index) => {
    const sheet = Sheets[name];
    // SheetJS passes over a sheet that it fails to parse.
    if (!sheet) throw damaged();
    const grid = toGrid(name, sheet, Boolean(settings?.WBProps?.date1904));
    if (settings?.Sheets?.[index]?.Hidden) grid.notes.push(HIDDEN_SHEET);
    return grid;
  });
  return { format, reader: 'sheetjs', grids, notes: [] };
}

function parse(bytes: Buffer): XLSX.WorkBook {
  try {
    return XLSX.read(bytes, { dense: true, cellNF: true, cellHTML: false, sheetStubs: true });
  } catch (error) {
    if (/password|encrypt/i.test(String(error))) throw passwordProtected();
    if (bytes.includes('WordDocument', 0, 'utf16le')) {
      throw unsupportedContent({ en: 'a Word document', zh: ' Word 文档' });
    }
    throw damaged(error);
  }
}

function toGrid(name: string, sheet: XLSX.WorkSheet, date1904: boolean): Grid {
  const source = (sheet['!data'] ?? []) as (XLSX.CellObject[] | undefined)[];
  const rows: Grid['rows'] = [];
  const unsaved: string[] = [];

  source.forEach((sourceRow, row) => {
    const cells: Cell[] = [];
    sourceRow?.forEach((cell, column) => {
      if (cell.f && (cell.t === 'z' || cell.v === undefined)) unsaved.push(cellAddress(row, column));
      else if (cell.t !== 'z') cells[column] = excelCell(cell, date1904);
    });
    rows[row] = gridRow(cells);
    // A large sheet does not fit in memory twice.
    source[row] = undefined;
  });

  const merges = (sheet['!merges'] ?? []).map(({ s, e }) => ({
    top: s.r,
    left: s.c,
    bottom: e.r,
    right: e.c,
  }));
  return { name, rows, merges, notes: unsaved.length > 0 ? [unsavedFormulasNote(unsaved)] : [] };
}

const HIDDEN_SHEET = note(
  'hidden_sheet',
  'This sheet is hidden in the workbook.',
  '此工作表在工作簿中是隐藏的。',
);

function unsavedFormulasNote(addresses: string[]): ReadingNote {
  const list = examples(addresses);
  return note(
    'unsaved_formulas',
    `Formulas saved without their values are read as empty (${addresses.length}): ${list}. Open the file in Excel or WPS and save it to fill them in.`,
    `有 ${addresses.length} 个公式没有保存计算结果，按空值读取：${list}。用 Excel 或 WPS 打开并重新保存即可补全。`,
  );
}
