import { clip, sqlName } from '@app/core';
import type { Catalog, CatalogColumn, CatalogTable, LongTable } from '../catalog.js';
import { LONG_TABLE_NOTE } from '../long-tables/notes.js';

const LARGE_TABLE_ROWS = 50_000;
const SAMPLE_ROWS = 3;
const SAMPLE_VALUES = 4;
const SAMPLE_LENGTH = 40;
const FEWEST_DETAILED = 8;

const LONG_TABLES = [
  '# Long tables',
  'These hold the same data as tables above, with the periods in one column. Use them for questions over time.',
  'Never add one to its sources, or to another long table of the same sources.',
].join('\n');

/** How many of a table's columns are named at all, and how many of those get statistics and samples. */
interface Detail {
  listed: number;
  detailed: number;
}

/** Describes every table in a text that `fits`. Details give way before names, and the columns asked about go last. */
export function schemaPrompt(catalog: Catalog, question: string, fits: (text: string) => boolean): string {
  if (catalog.tables.length === 0) return 'There are no tables: the user has not chosen a file.';

  let text = '';
  for (text of shorterAndShorter(catalog, question.toLowerCase())) if (fits(text)) break;
  return text;
}

function* shorterAndShorter(catalog: Catalog, question: string): Generator<string> {
  const widest = Math.max(...[...catalog.tables, ...catalog.longTables].map(({ columns }) => columns.length));
  let text = '';
  for (const detail of lessAndLess(widest)) {
    text = describeAll(catalog, question, detail);
    yield text;
  }
  while (text.length > 200) {
    text = clip(text, text.length * 0.8, '\n[Cut: more tables exist than fit here. Tell the user.]');
    yield text;
  }
}

function* lessAndLess(columns: number): Generator<Detail> {
  for (let detailed = columns; detailed > FEWEST_DETAILED; detailed = Math.floor(detailed / 2)) {
    yield { listed: columns, detailed };
  }
  for (let listed = columns; listed > 0; listed = Math.floor(listed * 0.7)) {
    yield { listed, detailed: Math.min(listed, FEWEST_DETAILED) };
    yield { listed, detailed: Math.min(listed, 2) };
  }
  yield { listed: 0, detailed: 0 };
}

function describeAll(catalog: Catalog, question: string, detail: Detail): string {
  const { files, tables, longTables, active } = catalog;
  const fileNotes = files.flatMap(({ name, notes }) =>
    notes.map(({ text }) => `Note on ${quote(name)}: ${text.en}`),
  );
  return [
    `# Tables\n\`df\` is another name for ${active?.name}.`,
    ...tables.map((table) => describeTable(table, question, detail)),
    ...(longTables.length > 0 ? [LONG_TABLES] : []),
    ...longTables.map((table) => describeLongTable(table, question, detail)),
    ...catalog.notes.map(({ text }) => `Note: ${text.en}`),
    ...fileNotes,
  ].join('\n\n');
}

/** Its sources have given the samples and the reader's notes. What it leaves out is said however little room there is. */
function describeLongTable(table: LongTable, question: string, detail: Detail): string {
  const { name, rows, period, notes } = table;
  return [
    `## ${name}: ${rows} rows, ${table.columns.length} columns`,
    ...describeColumns({ ...table, preview: [] }, question, detail),
    ...(period.grain && period.grain !== 'day'
      ? [
          `Each date in ${sqlName(period.name)} is the first day of a ${period.grain}, and stands for all of it.`,
        ]
      : []),
    ...notes.filter(({ kind }) => kind === LONG_TABLE_NOTE).map(({ text }) => `Note: ${text.en}`),
  ].join('\n');
}

function describeTable(table: CatalogTable, question: string, detail: Detail): string {
  const { name, fileName, sheet, rows, columns, notes } = table;
  return [
    `## ${name} (file ${quote(fileName)}, sheet ${quote(sheet)}): ${rows} rows, ${columns.length} columns`,
    ...describeColumns(table, question, detail),
    ...(table.totals ? [describeTotals(table.totals)] : []),
    ...(detail.listed > 0 ? notes.map(({ text }) => `Note: ${text.en}`) : []),
  ].join('\n');
}

function describeColumns(table: CatalogTable, question: string, { listed, detailed }: Detail): string[] {
  const { name, rows, columns, preview } = table;
  const isAsked = (column: CatalogColumn): number => Number(question.includes(column.name.toLowerCase()));
  const ranked = columns.toSorted((a, b) => isAsked(b) - isAsked(a));
  const inDetail = new Set(ranked.slice(0, detailed));
  const shown = [...columns.entries()].filter(([, column]) => inDetail.has(column));
  const others = ranked.slice(detailed, listed);
  const unlisted = columns.length - listed;

  return [
    rows > LARGE_TABLE_ROWS &&
      'Warning: this is a large table. Aggregate or filter it; never select all its rows.',
    ...shown.map(([, column]) => describeColumn(column, rows)),
    others.length > 0 &&
      `Other columns: ${others.map((column) => `${sqlName(column.name)} ${typeText(column)}`).join(', ')}`,
    unlisted > 0 &&
      `${unlisted} more columns are not listed. Find them with: SELECT column_name FROM (DESCRIBE ${name}) WHERE column_name ILIKE '%word%'`,
    ...(shown.length > 0 && preview.length > 0
      ? sampleRows(
          preview,
          shown.map(([index]) => index),
        )
      : []),
  ].filter((line) => line !== false);
}

function describeTotals({ name, rows, columns: [label] }: NonNullable<CatalogTable['totals']>): string {
  return [
    `The sheet's own subtotal, total and computed rows (${rows}) are not in this table but in ${name},`,
    `which has the same columns after ${sqlName(label!.name)}: ${textValues(label!, Infinity)}.`,
    'Read such a line from there. Never add those rows to each other or to this table.',
  ].join(' ');
}

function textValues({ samples = [], distinct }: CatalogColumn, most: number): string {
  const shown = distinct === samples.length ? samples : samples.slice(0, most);
  return `${shown.length === distinct ? 'one of' : 'such as'} ${shown.map(quote).join(', ')}`;
}

function describeColumn(column: CatalogColumn, rows: number): string {
  const { name, type, nulls, distinct, min, max } = column;
  const values = type === 'text' ? textValues(column, SAMPLE_VALUES) : `from ${min} to ${max}`;
  const facts = [
    typeText(column),
    `${rows - nulls} non-null`,
    `${column.distinctAtLeast ? 'at least ' : ''}${distinct} distinct`,
  ];
  return `- ${sqlName(name)}: ${[...facts, ...(distinct > 0 ? [values] : [])].join(', ')}`;
}

function typeText({ type, unit }: CatalogColumn): string {
  return unit ? `${type} in ${unit}` : type;
}

function sampleRows(preview: CatalogTable['preview'], indexes: number[]): string[] {
  const rows = preview
    .slice(0, SAMPLE_ROWS)
    .map((row) => indexes.map((index) => quote(row[index] ?? null)).join(', '));
  return ['First rows:', ...rows];
}

function quote(text: string | null): string {
  return JSON.stringify(text && clip(text, SAMPLE_LENGTH));
}
