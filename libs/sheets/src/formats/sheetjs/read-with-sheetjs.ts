import * as XLSX from 'xlsx';
import * as codePages from 'xlsx/dist/cpexcel.full.mjs';
import { Book, Grid, type Workbook } from '../../grid/grid.js';
import { checkLimit } from '../../limits.js';
import { damaged } from '../../refusals.js';
import { chartSheetNotes, SheetSettings } from '../sheet-settings.js';
import { copyCells } from './copy-cells.js';

XLSX.set_cptable(codePages);

type Format = 'xls' | 'xlsb' | 'ods';
type Parse = (options: XLSX.ParsingOptions) => XLSX.WorkBook;

/** `surveyed` holds the settings that SheetJS does not report for this format, by sheet. */
export function readWithSheetJs(format: Format, parse: Parse, surveyed: SheetSettings[] = []): Workbook {
  // Styles tell of hidden rows in the binary formats.
  const options = { dense: true, cellNF: true, cellHTML: false, cellStyles: format !== 'ods' };
  const { SheetNames, Sheets, Workbook: properties } = parse(options);
  // Of two sheets with one name, SheetJS would give the last one twice.
  if (SheetNames.length === 0 || new Set(SheetNames).size < SheetNames.length) throw damaged();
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
    const isHidden = properties?.Sheets?.some((stated) => stated.name === name && stated.Hidden);
    const settings = surveyed[index] ?? new SheetSettings(isHidden);
    copyCells(sheet, grid, Boolean(properties?.WBProps?.date1904));
    copySettings(sheet, settings);
    settings.applyTo(grid);
    grids.push(grid);
  }
  return { format, reader: 'sheetjs', grids, notes: chartSheetNotes(charts) };
}

function copySettings(sheet: XLSX.WorkSheet, settings: SheetSettings): void {
  for (const { s, e } of sheet['!merges'] ?? [])
    settings.merge({ top: s.r, left: s.c, bottom: e.r, right: e.c });
  sheet['!rows']?.forEach((row, index) => row?.hidden && settings.hideRows(index));
  sheet['!cols']?.forEach((column, index) => column?.hidden && settings.hideColumns(index));
}
