import { type Phrase, sqlName } from '@app/core';
import type { Work } from '../planning/plan.js';
import { countRows } from './counts.js';
import type { Computed, Desk, Draft } from './desk.js';
import { found, foundNothing } from './found.js';
import { cellText, evidenceOf, textOnly, withTable } from './markdown.js';
import { plain } from './plain-text.js';
import { type Column, columnOf, type Table } from './table.js';
import { missingField } from './wording.js';

type List = Extract<Work, { kind: 'list' }>;

const SHOWN_COLUMNS = 6;
const DETAIL_LENGTH = 2000;
const NAMING = /(^|_)(name|title|code|roll_no|employee_id)$/;
const NOT_NAMING = /proof|document|postal/;

export async function listRecords(desk: Desk, { source, order, limit }: List): Promise<Draft> {
  const { language } = desk.task;
  const table = await desk.fetch(source);
  const { resource, rows } = table;
  if (rows.length === 0) {
    await selectRecords(desk, table);
    return foundNothing(desk, source);
  }
  const sortedBy = order && columnOf(table, order.field);
  if (order && !sortedBy) return textOnly(missingField(order.field, resource)[language], false);

  const isCut = limit !== undefined && limit < rows.length;
  const ordering = sortedBy ? orderBy(sortedBy, order.descending) : '';
  const records = await selectRecords(desk, table, `${ordering}${isCut ? `\nLIMIT ${limit}` : ''}`);
  // One row is no count to the checker, since any aggregate has as many.
  const total = isCut || rows.length === 1 ? [evidenceOf(await countRows(desk, table))] : [];
  if (sortedBy) desk.remarks.push(orderRemark(sortedBy, order.descending, isCut ? limit : undefined));
  if (sortedBy && isCut) desk.remarks.push(...tieRemark(table, sortedBy, records));

  const lead = found(desk, source, rows.length);
  const draft = withTable(desk, lead, records, tellingColumns(table, sortedBy));
  return { ...draft, evidence: [...draft.evidence, ...total] };
}

export async function showRecord(
  desk: Desk,
  { source, id, fields = [] }: Extract<Work, { kind: 'details' }>,
): Promise<Draft> {
  const { language } = desk.task;
  const { row, fields: all } = await desk.portal.detail(source.resource, id);
  const table = desk.addTable(source.resource, { fields: all, rows: [row] });
  const record = await selectRecords(desk, table);
  desk.link(row.title, source.resource, row.id);

  const asked = fields.flatMap((field) => columnOf(table, field) ?? []);
  const shown =
    asked.length > 0 ? asked : table.columns.filter(({ field, cells }) => field && cells[0] !== null);
  for (const field of fields.filter((one) => !columnOf(table, one)))
    desk.remarks.push({
      en: `The portal does not show “${field}” here.`,
      zh: `门户未显示此记录的“${field}”。`,
    });

  const title = plain(row.title || table.resource.singularLabel).trim();
  const values = shown.map((column) =>
    cellText(record.rows[0]![table.columns.indexOf(column)] ?? null, language, DETAIL_LENGTH),
  );
  const empty = { en: '(empty)', zh: '（空）' }[language];
  const lines = shown.map(({ label }, at) => `- ${plain(label)}: ${values[at] || empty}`);
  return {
    text: `**${title}**\n\n${lines.join('\n')}`,
    answered: fields.length === 0 || asked.length > 0,
    evidence: [evidenceOf(record)],
    // With its stars, a title that is a number alone is a name too.
    quotes: [`**${title}**`, ...values],
  };
}

/** The id and every field, in the places that they have in the table. */
export function selectRecords(desk: Desk, table: Table, clauses = ''): Promise<Computed> {
  const columns = table.columns
    .filter(({ field }, at) => field ?? at === 0)
    .map(({ name, label }) => `${sqlName(name)} AS ${sqlName(label)}`);
  return desk.run(`SELECT ${columns.join(', ')}\nFROM ${sqlName(table.name)}${clauses}`, ([id]) =>
    desk.portal.pageUrl(table.resource.key, String(id)),
  );
}

/** The few columns that say the most about a row: what names it, what it is sorted by, and what sets it apart. */
function tellingColumns({ columns, rows }: Table, sortedBy?: Column): number[] {
  const worth = (column: Column): number => {
    const { field, cells } = column;
    if (column === sortedBy) return 5;
    if (!field || field.type === 'long_text' || cells.every((cell) => cell === null)) return 0;
    if (NAMING.test(field.name) && !NOT_NAMING.test(field.name)) return 4;
    if (rows.length > 1 && new Set(cells).size === 1) return 1;
    return ['relation', 'date', 'choice'].includes(field.type) ? 3 : 2;
  };
  const places = columns
    .map((column, at) => ({ at, worth: worth(column) }))
    .filter((one) => one.worth > 0)
    .sort((a, b) => b.worth - a.worth)
    .slice(0, SHOWN_COLUMNS)
    .map(({ at }) => at);
  return places.length > 0 ? places.sort((a, b) => a - b) : [0];
}

function orderBy({ label, type }: Column, descending: boolean): string {
  const name = sqlName(label);
  // Numbers in a column of text, as beside "n/a", go by their size.
  const keys = type === 'VARCHAR' ? [`TRY_CAST(${name} AS DOUBLE)`, `lower(${name})`] : [name];
  return `\nORDER BY ${keys.map((key) => `${key} ${descending ? 'DESC' : 'ASC'} NULLS LAST`).join(', ')}, 1 DESC`;
}

function orderRemark({ label, type }: Column, descending: boolean, limit?: number): Phrase {
  const ends: Record<string, Phrase[]> = {
    time: [
      { en: 'earliest first', zh: '从早到晚' },
      { en: 'latest first', zh: '从晚到早' },
    ],
    other: [
      { en: 'ascending', zh: '升序' },
      { en: 'descending', zh: '降序' },
    ],
  };
  const way = ends[type === 'DATE' || type === 'TIMESTAMP' ? 'time' : 'other']![Number(descending)]!;
  return {
    en: `${limit ? `The first ${limit} by` : 'Sorted by'} ${label}, ${way.en}.`,
    zh: `按 ${label} ${way.zh}排列${limit ? `，取前 ${limit} 条` : ''}。`,
  };
}

function tieRemark({ columns, rows }: Table, { label, cells }: Column, records: Computed): Phrase[] {
  const listed = new Set(records.rows.map(([id]) => String(id)));
  const last = cells[rows.findIndex(({ id }) => id === String(records.rows.at(-1)?.[0]))];
  const tied = columns[0]!.cells.filter((id, at) => cells[at] === last && !listed.has(String(id))).length;
  if (tied === 0) return [];
  return [
    {
      en: `${tied} more ${tied === 1 ? 'has' : 'have'} the same ${label} as the last one listed.`,
      zh: `另有 ${tied} 条记录的 ${label} 与最后一条相同。`,
    },
  ];
}
