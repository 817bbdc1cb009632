import { type Comparison, outlineOf } from '@app/compute/outline.entry.js';
import type { Column } from '@app/sheets/reading.contract.js';
import type { Catalog, CatalogTable } from '../../catalog.js';
import type { Slot, Step } from '../../saved.contract.js';
import { everyTable, sameName } from '../names.js';
import { ASSIGNMENTS, pythonComparisons } from './python-comparisons.js';
import { type Token, tokensOf } from './tokens.js';

export interface StoredColumn {
  table: CatalogTable;
  column: Column;
}

/** A token, with what is known of it. One that has a slot is written anew for each run. */
export interface Piece extends Token {
  test?: Comparison;
  /** The stored column that it is tested against. */
  against?: StoredColumn;
  /** An alias, or a reference to one. */
  isOwnName?: boolean;
  slot?: Slot;
}

export interface ReadCode {
  pieces: Piece[];
  tables: CatalogTable[];
  /** Those that the code names. */
  columns: StoredColumn[];
}

const ALSO_KEYWORDS =
  /^(date|time|timestamp|text|year|quarter|month|week|day|hour|first|last|rows?|range|name|value|filter|order|group|end)$/i;
const PART = '(?:year|quarter|month)';
const PART_ALIAS = new RegExp(
  String.raw`\b(?:${PART}\(|extract\(\s*${PART}\s+from|date_?part\(\s*'${PART}'\s*,)[^()]+\)(?:::\w+)?\s+(?:AS\s+)?"?(?<alias>[\p{L}\p{N}_]+)`,
  'giu',
);
const DATE_FROM_NUMBERS = {
  sql: /\bmake_date\(\s*(\d{4})\s*,\s*(\d\d?)\s*,\s*(\d\d?)\s*\)/gi,
  python: /\b(?:pd\.Timestamp|(?:\w+\.)?datetime)\(\s*(\d{4})\s*,\s*(\d\d?)\s*,\s*(\d\d?)\s*\)/g,
};

/**
 * Splits code into pieces, and gives a slot to each name of a table or column.
 * `inherited` are the tables that earlier Python blocks have put into variables.
 */
export async function readCode(
  written: string,
  language: Step['language'],
  catalog: Catalog,
  inherited: CatalogTable[] = [],
): Promise<ReadCode> {
  const code = withPlainDates(written, language);
  const tokens = tokensOf(code, language);
  const { pieces, comparisons } =
    language === 'sql'
      ? await readSql(code, tokens)
      : { pieces: tokens, comparisons: pythonComparisons(code, tokens) };

  const tables = new Set(inherited);
  for (const piece of pieces.filter(({ type }) => type === 'name') as Piece[]) {
    const isAlias = sameName(piece.value, 'df');
    const table = isAlias
      ? catalog.active
      : everyTable(catalog).find(({ name }) => sameName(name, piece.value));
    if (table) tables.add(table);
    // Python may assign to `df`, which must leave the table's own variable as it is.
    if (table && !(isAlias && language === 'python'))
      piece.slot = { kind: 'table', as: 'name', value: table.name };
  }

  const stored = [...tables].flatMap((table) => table.columns.map((column) => ({ table, column })));
  const called = (name?: string): StoredColumn[] =>
    stored.filter(({ column }) => (language === 'sql' ? sameName(column.name, name) : column.name === name));
  const columns = new Set<StoredColumn>();
  for (const [index, piece] of (pieces as Piece[]).entries()) {
    piece.test = comparisons.find(({ at }) => at === piece.at);
    piece.against = called(piece.test?.column)[0];
    const named = piece.slot || isTested(piece) ? [] : called(piece.value);
    if (!named[0] || !(language === 'sql' ? piece.type === 'name' : namesInPython(pieces, index))) continue;
    piece.slot = { kind: 'column', as: piece.type as Slot['as'], value: named[0].column.name };
    for (const column of named) columns.add(column);
  }
  // A query may give a column's name as text, to label a row.
  for (const piece of (pieces as Piece[]).filter(
    ({ type, slot, against }) => type === 'text' && !slot && !against,
  )) {
    if (language === 'sql' && [...columns].some(({ column }) => column.name === piece.value))
      piece.slot = { kind: 'column', as: 'text', value: piece.value };
  }
  return { pieces, tables: [...tables], columns: [...columns] };
}

/** Whether a constant is held against a column, and not just assigned to a variable. */
export function isTested({ test }: Piece): boolean {
  return test?.column !== undefined && test.group !== ASSIGNMENTS;
}

function withPlainDates(code: string, language: Step['language']): string {
  return code.replace(DATE_FROM_NUMBERS[language], (_, ...numbers: string[]) => {
    const date = numbers
      .slice(0, 3)
      .map((number) => number.padStart(2, '0'))
      .join('-');
    return language === 'sql' ? `DATE '${date}'` : `pd.Timestamp('${date}')`;
  });
}

/** A column may be called `date` or `count`. The syntax tree tells it from the type and the function. */
async function readSql(
  code: string,
  tokens: Token[],
): Promise<{ pieces: Piece[]; comparisons: Comparison[] }> {
  const { comparisons, references, aliases, helpers } = await outlineOf(code);
  const ownNames = [
    ...aliases,
    ...tokens.filter(({ at }) => references.includes(at)).map(({ value }) => value),
  ];
  const pieces = tokens.map((token): Piece => {
    if (helpers.includes(token.at)) return { ...token, type: 'other' };
    if (token.type !== 'name') return token;
    if (token.source.startsWith('"') || references.includes(token.at)) return { ...token, isOwnName: true };
    const before = code.slice(Math.max(0, token.at - 10), token.at);
    const isAlias = /\bAS\s+$/i.test(before) && aliases.includes(token.value);
    const isCall = code[token.at + token.source.length] === '(';
    const isWord = isCall || (ALSO_KEYWORDS.test(token.value) && !isAlias && !before.endsWith('.'));
    return isWord
      ? { ...token, type: 'other' }
      : { ...token, isOwnName: ownNames.some((name) => sameName(name, token.value)) };
  });
  return { pieces, comparisons: comparisons.map((test) => throughAlias(test, code)) };
}

/** After `month(x) AS m`, a test of `m` is one of a month. */
function throughAlias(test: Comparison, code: string): Comparison {
  const definition = [...code.matchAll(PART_ALIAS)].find(({ groups }) =>
    sameName(groups!.alias!, test.column),
  );
  if (!definition || !test.isDirect) return test;
  const part = /year|quarter|month/i.exec(definition[0])![0].toLowerCase();
  return { ...test, isDirect: false, through: [part] };
}

/** `df['sales']` and `df.sales`, but not `df.count()` or `df.day.dt.month`. */
function namesInPython(tokens: Token[], index: number): boolean {
  const sourceAt = (distance: number): string | undefined => tokens[index + distance]?.source;
  if (tokens[index]!.type === 'text') return true;
  return (
    tokens[index]!.type === 'name' && sourceAt(-1) === '.' && sourceAt(-2) !== 'dt' && sourceAt(1) !== '('
  );
}
