import { parse } from 'csv-parse/sync';

const DELIMITERS = ['\t', ',', ';'];
const THOUSANDS = /(?<![\d.])\d{1,3},\d{3}(?!\d)/;
const NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+)?$/;

/** Undefined unless the whole text is a header and rows of the same width. */
export function readCsv(text: string): { columns: string[]; rows: unknown[][] } | undefined {
  const [header = '', second] = text.trim().split('\n', 2);
  // Prose has a space after each comma.
  const delimiter = DELIMITERS.find((mark) => new RegExp(`${mark}\\S`).test(header));
  if (!delimiter || second === undefined) return undefined;
  // “Revenue: 1,200” over “Cost: 3,400” would give a column of 200 and 400.
  if (delimiter === ',' && THOUSANDS.test(header.replace(/"[^"]*"/g, ''))) return undefined;
  try {
    const [columns = [], ...rows] = parse(text, { delimiter, bom: true, skip_empty_lines: true });
    const isNumeric = columns.map((_, at) => rows.every((row) => !row[at] || NUMBER.test(row[at])));
    return { columns, rows: rows.map((row) => row.map((cell, at) => valueOf(cell, isNumeric[at]))) };
  } catch {
    return undefined;
  }
}

/** A decimal stays a string, which keeps it exact and which the analyst reads as a number. */
function valueOf(cell: string, isNumeric = false): unknown {
  if (cell === '') return null;
  return isNumeric && !cell.includes('.') ? Number(cell) : cell;
}
