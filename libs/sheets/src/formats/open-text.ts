import { parse } from 'node:path';
import type { Grid, Workbook } from '../grid/grid.js';
import type { Encoding } from '../reading.contract.js';
import { unsupportedContent } from '../refusals.js';
import { readDelimited } from './text/delimited.js';
import { toUtf8 } from './text/encoding.js';

const SAMPLE_BYTES = 16_384;
const SAMPLE_ROWS = 200;
const SAMPLE_COLUMNS = 50;
/** With fewer rows, sentences may have the same count of commas by chance. */
const FEWEST_EVEN_ROWS = 5;

/** A header such as `<TICKER>,<DATE>` is not markup. */
const MARKUP = /^\s*(<(?![^<>]*>[,;\t|])[?!a-z]|MIME-Version:)/i;
/** A title may come before the table. A field of delimited text that holds HTML follows a delimiter. */
const TITLED_TABLE = /^[^,;\t|"]*<table[\s>]/i;
const JSON_START = /^[\s[]*\{\s*"[^"\n]*"\s*:|^\s*\[\s*(\[|\n)/;
const CODE_LINE =
  /^(#!|#include|\/\/|\/\*|(import|from|export|def|class|function|const|let|var|return|package|public|if|for|SELECT|INSERT|CREATE) |[\w.]+( = |\(.*\)$))|([{}]|\);|\):)$/;
const SENTENCE = /(\S+\s+){4}|\p{L}{2}[.!?]$|[。！？]/u;
const FIGURE = /^[^\p{L}]*\d[^\p{L}]*$/u;

export async function openText(bytes: Buffer, fileName: string, chosen?: Encoding): Promise<Workbook> {
  const { name, ext } = parse(fileName);
  // Without its byte order mark and its zeros, the ASCII of any encoding reads the same.
  const head = bytes
    .toString('latin1', 0, SAMPLE_BYTES)
    .replace(/^(\xEF\xBB\xBF)+|^\xFF\xFE|^\xFE\xFF/, '')
    .replaceAll('\0', '');
  if (MARKUP.test(head) || TITLED_TABLE.test(head))
    return (await import('./markup/open-markup.js')).openMarkup(bytes, head, name, chosen);
  if (JSON_START.test(head)) throw unsupportedContent({ en: 'JSON', zh: ' JSON' });

  const { utf8, encoding, notes } = toUtf8(bytes, chosen);
  const isNamedDelimited = /^\.[ct]sv$/i.test(ext);
  if (!isNamedDelimited && isSourceCode(head))
    throw unsupportedContent({ en: 'source code', zh: '程序代码' });
  const grid = readDelimited(utf8, name);
  if (!isNamedDelimited && !hasColumns(grid)) {
    throw unsupportedContent({ en: 'plain text with no columns', zh: '没有分列的纯文本' });
  }
  return { format: 'csv', reader: 'atrium', encoding, grids: [grid], notes };
}

function isSourceCode(head: string): boolean {
  const lines = head
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  // A table may end its rows with JSON, but its header is not code.
  const startsAsTable = /^[^\s(){}=]+[,;\t|][^(){}=]*$/.test(lines[0] ?? '');
  return !startsAsTable && lines.filter((line) => CODE_LINE.test(line)).length > lines.length / 3;
}

/** Prose has commas too, but its lines split unevenly, and into phrases. */
function hasColumns(grid: Grid): boolean {
  const rows = sampleRows(grid);
  const split = rows.filter((cells) => cells.length > 1);
  const records = split.filter(
    (cells) => cells.some((cell) => FIGURE.test(cell)) || !cells.some((cell) => SENTENCE.test(cell)),
  );
  const even = split.filter((cells) => cells.length === split[0]?.length);
  if (even.length >= FEWEST_EVEN_ROWS && even.length >= rows.length * 0.9) return true;
  if (even.length > 1 && even.length === rows.length && records[0] === rows[0]) return true;
  return records.length > 1 && records.length >= Math.max(split.length * 0.7, rows.length / 4);
}

/** The filled cells of the first rows that have any. */
function sampleRows(grid: Grid): string[][] {
  const columns = { length: Math.min(grid.columnCount, SAMPLE_COLUMNS) };
  return Array.from({ length: Math.min(grid.rowCount, SAMPLE_ROWS) }, (_, row) =>
    Array.from(columns, (_, column) => grid.text(row, column).slice(0, 200)).filter(Boolean),
  ).filter((cells) => cells.length > 0);
}
