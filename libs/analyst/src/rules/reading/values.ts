import { sqlName, sqlString } from '@app/core';
import Fuse from 'fuse.js';
import { grainOf } from '../calendar.js';
import type { CatalogColumn, CatalogTable } from '../../catalog.js';
import { inflections, keyOf } from '../names.js';
import type { Setting } from '../plan.js';

// A lookup returns no more, so one of this size may lack the value that matters.
const MOST_ROWS = 1000;
const MOST_NEAR = 5;

/** What a statement puts around a line's name, as in 四、净利润（亏损以“-”号填列）. */
const LINE_DRESSING = String.raw`^\s*([一二三四五六七八九十]+、|[(（][一二三四五六七八九十]+[)）]|\d+[.、]|(减|加|其中|[Ll]ess)[:：])|[(（][^(（]*[)）]\s*$`;
const ASCII = Array.from({ length: 94 }, (_, index) => String.fromCharCode(0x21 + index)).join('');
const FULL_WIDTH = ASCII.replace(/./g, (sign) => String.fromCharCode(sign.charCodeAt(0) + 0xfee0));

export interface Value {
  table: CatalogTable;
  column: CatalogColumn;
  cell: string;
}

export function isStatement({ notes }: CatalogTable): boolean {
  return notes.some(({ kind }) => kind === 'statement');
}

export function valueNames({ cell, table }: Value): string[] {
  const line = isStatement(table) ? [cell.replace(new RegExp(LINE_DRESSING, 'g'), '')] : [];
  // 取消 for 已取消, and "returns" for Returned.
  const stem = /^已(.{2,})$|^(.{4,})ed$/i.exec(cell)?.slice(1).join('');
  return [
    ...inflections(cell),
    ...(stem ? inflections(stem) : []),
    ...line,
    ...(/^[男女]$/.test(cell) ? [`${cell}性`] : []),
  ];
}

/** The text cells whose letters and digits occur in the question. Tokens then decide which are meant. */
export async function valuesIn(question: string, tables: CatalogTable[], setting: Setting): Promise<Value[]> {
  const bare = lettersSql(`regexp_replace(cell, ${sqlString(LINE_DRESSING)}, '', 'g')`);
  const stem = String.raw`regexp_replace(${bare}, '^已(.{2,})$|^(.{4,})ed$', '\1\2')`;
  const test = `contains(${sqlString(letters(question))}, ${stem})`;
  const values = await cellsWhere(`${test} AND ${lettersSql('cell')} <> ''`, 'cell', tables, setting);
  return values.length < MOST_ROWS ? values : [];
}

/** Cells that hold the phrase or resemble it, the closest first. */
export async function valuesNear(phrase: string, tables: CatalogTable[], setting: Setting): Promise<Value[]> {
  const [wanted, cell] = [sqlString(letters(phrase)), lettersSql('cell')];
  const order = `contains(${cell}, ${wanted}) DESC, levenshtein(${cell}, ${wanted}), cell`;
  const cells = await cellsWhere('length(cell) <= 100', order, tables, setting);
  const threshold = /\p{Script=Han}/u.test(phrase) ? 0.5 : 0.35;
  const fuse = new Fuse(cells, { keys: ['cell'], threshold, ignoreLocation: true });
  return fuse.search(phrase).map(({ item }) => item);
}

export function holding(phrase: string, values: Value[]): Value[] {
  return values.filter(({ cell }) => keyOf(cell).includes(keyOf(phrase)));
}

export function nearest(values: Value[]): Value[] {
  return values
    .filter(({ cell }, at) => values.findIndex((one) => one.cell === cell) === at)
    .slice(0, MOST_NEAR);
}

async function cellsWhere(
  test: string,
  order: string,
  tables: CatalogTable[],
  { lookUp }: Setting,
): Promise<Value[]> {
  const places = tables.flatMap((table) =>
    table.columns
      .filter((column) => column.type === 'text' && !grainOf(column))
      .map((column) => ({ table, column })),
  );
  const selects = tables.flatMap((table) => {
    const own = places.filter((place) => place.table === table);
    if (own.length === 0) return [];
    const numbers = own.map((place) => places.indexOf(place)).join(', ');
    const names = own.map(({ column }) => sqlName(column.name)).join(', ');
    return `SELECT DISTINCT unnest([${numbers}]) AS place, unnest([${names}]) AS cell FROM ${sqlName(table.name)}`;
  });
  if (selects.length === 0) return [];
  const rows = await lookUp(
    `SELECT place, cell FROM (${selects.join(' UNION ALL ')}) WHERE ${test} ORDER BY ${order}, place LIMIT ${MOST_ROWS}`,
  );
  return rows.map(([place, cell]) => ({ ...places[Number(place)]!, cell: String(cell) }));
}

function letters(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function lettersSql(text: string): string {
  const translated = `translate(${text}, ${sqlString(FULL_WIDTH)}, ${sqlString(ASCII)})`;
  // `translate` builds its table anew for each cell, which takes seconds over a long column of ids.
  const narrow = `CASE WHEN regexp_matches(${text}, '[！-～]') THEN ${translated} ELSE ${text} END`;
  return String.raw`regexp_replace(lower(${narrow}), '[^\pL\pN]', '', 'g')`;
}
