import { clip, type Phrase } from '@app/core';
import { z } from 'zod';
import type { ResultTable } from '../servers.contract.js';
import { readCsv } from './read-csv.js';
import { readJson } from './read-json.js';

const MAX_DEPTH = 4;
const MAX_TABLES = 10;
const MAX_COLUMNS = 500;
const MAX_CELLS = 500_000;

type Fields = Record<string, unknown>;

interface Found {
  name: string;
  columns: string[];
  rowCount: number;
  /** Not yet built: records that share no keys would fill a square far larger than the reply. */
  rows(): unknown[][];
  /** The object that holds the rows. */
  holder?: Fields;
}

const gridSchema = z.object({
  columns: z
    .array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]))
    .min(1),
  rows: z.array(z.custom<unknown[]>(Array.isArray)).min(1),
});

/** Lists of records and `{columns, rows}`, in a tool's structured content or else in its texts. */
export function findTables(
  name: string,
  structured: unknown,
  texts: string[],
): { tables: ResultTable[]; notes: Phrase[] } {
  const found = search(name, structured);
  return bounded(found.length > 0 ? found : searchTexts(name, texts));
}

function searchTexts(name: string, texts: string[]): Found[] {
  const values = texts.map((text) => readJson(text) ?? readCsv(text));
  const found = values.flatMap((value) => search(name, value));
  // Some servers send a list as one text for each record.
  return found.length === 0 && values.length > 1 ? search(name, values) : found;
}

function search(name: string, value: unknown, holder?: Fields, depth = 0): Found[] {
  if (depth > MAX_DEPTH) return [];
  if (Array.isArray(value)) {
    if (value.length === 0 || !value.every(isFields)) return [];
    if (value.every(gridOf)) return value.flatMap((grid) => search(name, grid, holder, depth + 1));
    const columns = [...new Set(value.flatMap(Object.keys))];
    const rows = (): unknown[][] =>
      value.map((record) => columns.map((column) => (Object.hasOwn(record, column) ? record[column] : null)));
    return columns.length > 0 ? [{ name, columns, rowCount: value.length, rows, holder }] : [];
  }
  if (!isFields(value)) return [];
  const grid = gridOf(value);
  if (grid)
    return [
      { name, columns: grid.columns, rowCount: grid.rows.length, rows: () => grid.rows, holder: value },
    ];
  return Object.entries(value).flatMap(([key, part]) => search(`${name}_${key}`, part, value, depth + 1));
}

function gridOf(value: Fields): z.infer<typeof gridSchema> | undefined {
  const grid = 'columns' in value ? gridSchema.safeParse(value).data : undefined;
  return grid?.rows.every((row) => row.length === grid.columns.length) ? grid : undefined;
}

function bounded(all: Found[]): { tables: ResultTable[]; notes: Phrase[] } {
  const tables: ResultTable[] = [];
  const notes: Phrase[] = [];
  let cells = 0;
  for (const found of all) {
    const { columns, rowCount } = found;
    const size = columns.length * rowCount;
    if (tables.length === MAX_TABLES || columns.length > MAX_COLUMNS || cells + size > MAX_CELLS) continue;
    cells += size;
    const hasMore = isPartial(found);
    // The name goes with a saved file, where no note would say that its totals are of a part.
    const name = clip(found.name, 100) + (hasMore ? '_partial' : '');
    tables.push({ name, columns, rows: found.rows().map((row) => row.map(cellOf)) });
    if (hasMore) notes.push(partial(name));
  }
  if (tables.length < all.length) notes.push(leftOut(all.length - tables.length));
  return { tables, notes };
}

/** Goes by the usual names for paging, beside the rows or in an object such as `meta`. */
function isPartial({ holder = {}, rowCount }: Found): boolean {
  const nested = Object.entries(holder).flatMap(([key, value]) =>
    /meta|pag(e|ing|ination)/i.test(key) && isFields(value) ? Object.entries(value) : [],
  );
  return [...Object.entries(holder), ...nested].some(([key, value]) =>
    /^(has_?(more|next(_?page)?)|(is_?)?truncated|next_?(cursor|page|page_?token))$/i.test(key)
      ? Boolean(value)
      : /^(row_?count|total_?(count|rows|size|results|items))$/i.test(key) && Number(value) > rowCount,
  );
}

function cellOf(value: unknown): ResultTable['rows'][number][number] {
  if (typeof value === 'object') return value && JSON.stringify(value);
  return value as string | number | boolean;
}

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const partial = (name: string): Phrase => ({
  en: `The server has more rows than it sent in ${name}.`,
  zh: `${name} 不完整：服务器还有更多行没有返回。`,
});

const leftOut = (count: number): Phrase => ({
  en: `Tables left out: ${count}. A result holds at most ${MAX_TABLES} tables of ${MAX_COLUMNS} columns, and 500,000 cells.`,
  zh: `已略去 ${count} 张表：一个结果最多包含 ${MAX_TABLES} 张表，每张 ${MAX_COLUMNS} 列，共 500,000 个单元格。`,
});
