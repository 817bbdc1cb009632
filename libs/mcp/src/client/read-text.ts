import { parse } from 'csv-parse/sync';

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LONG_DECIMAL = /^-?[\d.]{16,}$/;
const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,14})$/;

/** The value that a text holds as JSON or as CSV, if any. CSV becomes `{columns, rows}`. */
export function readText(text: string): unknown {
  return readJson(text) ?? [',', '\t', ';'].map((delimiter) => readCsv(text, delimiter)).find(Boolean);
}

/** A number with more digits than JavaScript keeps, such as an id, becomes a string. */
function readJson(text: string): unknown {
  const isInexact = (token: string): boolean =>
    LONG_DECIMAL.test(token) && (String(Number(token)) !== token || Math.abs(Number(token)) >= 2 ** 53);
  try {
    // Only valid JSON is scanned, since unclosed strings would take quadratic time.
    JSON.parse(text);
    return JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (isInexact(token) ? `"${token}"` : token)));
  } catch {
    return undefined;
  }
}

function readCsv(text: string, delimiter: string): object | undefined {
  try {
    const [columns = [], ...rows] = parse(text, { delimiter, bom: true, skip_empty_lines: true });
    // Prose has a space after each comma.
    const isHeader = columns.length > 1 && columns.slice(1).some((name) => /^\S/.test(name));
    return isHeader && rows.length > 0 ? { columns, rows: typed(columns, rows) } : undefined;
  } catch {
    return undefined;
  }
}

/** Whole numbers become numbers, unless their column also holds decimals, which stay exact, or text such as 007. */
function typed(columns: string[], rows: string[][]): unknown[][] {
  const isWhole = columns.map((_, at) => rows.every((row) => !row[at] || PLAIN_NUMBER.test(row[at])));
  return rows.map((row) => row.map((cell, at) => (cell === '' ? null : isWhole[at] ? Number(cell) : cell)));
}
