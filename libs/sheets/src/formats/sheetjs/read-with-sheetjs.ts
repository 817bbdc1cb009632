import * as XLSX from 'xlsx';
import * as codePages from 'xlsx/dist/cpexcel.full.mjs';
import { Book, Grid, type Workbook } from '../../grid/grid.js';
import { Kind } from '../../grid/kind.js';
import { checkLimit } from '../../limits.js';
import { damaged, passwordProtected } from '../../refusals.js';
import { FormattedCells, type NumberFormat, parseNumberFormat } from '../number-format.js';
import { chartSheetNotes, SheetSettings } from '../sheet-settings.js';

XLSX.set_cptable(codePages);

type Format = 'xls' | 'xlsb' | 'ods' | 'xml';

/** `surveyed` holds the settings that SheetJS does not report for this format, by sheet. */
export function readWithSheetJs(
  content: Buffer | string,
  format: Format,
  surveyed: SheetSettings[] = [],
): Workbook {
  const { SheetNames, Sheets, Workbook: properties } = parse(content, format);
  if (SheetNames.length === 0) throw damaged();
  checkLimit('sheets', SheetNames.length);

  const book = new Book();
  const grids: Grid[] = [];
  const charts: string[] = [];
  for (const [index, name] of SheetNames.entries()) {
    const sheet = Sheets[name];
    // SheetJS passes over a sheet that it fails to parse.
    if (!sheet) throw damaged();
    if (sheet['!type'] && sheet['!type'] !== 'sheet') {
      charts.push(name);
      continue;
    }
    const grid = new Grid(name, book);
    const settings = surveyed[index] ?? new SheetSettings(Boolean(properties?.Sheets?.[index]?.Hidden));
    copyCells(sheet, grid, Boolean(properties?.WBProps?.date1904));
    copySettings(sheet, settings);
    settings.applyTo(grid);
    grids.push(grid);
  }
  return { format, reader: 'sheetjs', grids, notes: chartSheetNotes(charts) };
}

function parse(content: Buffer | string, format: Format): XLSX.WorkBook {
  try {
    return XLSX.read(content, {
      type: typeof content === 'string' ? 'string' : 'buffer',
      dense: true,
      cellNF: true,
      cellHTML: false,
      // Styles tell of hidden rows, but also make an object of each empty cell, which .ods repeats by the million.
      cellStyles: format !== 'ods',
    });
  } catch (error) {
    throw /password|encrypt/i.test(String(error)) ? passwordProtected() : damaged(error);
  }
}

function copyCells(sheet: XLSX.WorkSheet, grid: Grid, date1904: boolean): void {
  const rows = (sheet['!data'] ?? []) as (XLSX.CellObject[] | undefined)[];
  const cells = new FormattedCells(grid, date1904);
  const formats = new Map<string, NumberFormat>();

  rows.forEach((sourceRow, row) => {
    sourceRow?.forEach((cell, column) => {
      const { t: type, v: value, w: shown } = cell;
      // The value of an error cell is a numeric code.
      if (type === 'e') grid.set(row, column, Kind.Error, grid.texts.add(shown?.trim() || '#VALUE!'));
      else if (type === 'z' || value === undefined) {
        if (cell.f) grid.unsavedFormulas.push({ row, column });
      } else if (typeof value === 'string') grid.setText(row, column, value);
      else if (typeof value === 'boolean') grid.set(row, column, Kind.Boolean, Number(value));
      else if (typeof value === 'number' && Number.isFinite(value)) {
        const code = formatCode(cell);
        if (!formats.has(code)) formats.set(code, parseNumberFormat(code));
        cells.set(row, column, value, formats.get(code)!);
      } else grid.set(row, column, Kind.Error, grid.texts.add('#NUM!'));
    });
    // A large sheet does not fit in memory twice.
    rows[row] = undefined;
  });
}

/** Built-in East Asian formats come with no code, so only the shown text tells of them. */
function formatCode({ z: code, w: shown = '' }: XLSX.CellObject): string {
  if (typeof code === 'string') return code;
  return /\d\/\d+\/\d/.test(shown) ? 'y-m-d' : /\d:\d/.test(shown) ? 'h:mm' : '';
}

function copySettings(sheet: XLSX.WorkSheet, { merges, hiddenRows, hiddenColumns }: SheetSettings): void {
  for (const { s, e } of sheet['!merges'] ?? [])
    merges.push({ top: s.r, left: s.c, bottom: e.r, right: e.c });
  sheet['!rows']?.forEach((row, index) => row?.hidden && hiddenRows.push([index, index]));
  sheet['!cols']?.forEach((column, index) => column?.hidden && hiddenColumns.push([index, index]));
}
