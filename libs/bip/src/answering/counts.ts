import { sqlName } from '@app/core';
import { formatNumber } from '@app/figures';
import type { Source, Work } from '../planning/plan.js';
import type { Computed, Desk, Draft } from './desk.js';
import { found, foundNothing } from './found.js';
import { groupsOf } from './groups.js';
import { evidenceOf, textOnly, withTable } from './markdown.js';
import { plain } from './plain-text.js';
import { columnOf, type Table } from './table.js';
import { conditionsOf, missingField } from './wording.js';

const COUNT = { en: 'Count', zh: '数量' };

export async function count(
  desk: Desk,
  { source, groupBy }: Extract<Work, { kind: 'count' }>,
): Promise<Draft> {
  if (groupBy) return countGroups(desk, source, groupBy);
  const total = (await portalCount(desk, source)) ?? (await countRows(desk, await desk.fetch(source)));
  const lead = found(desk, source, Number(total.rows[0]![0]));
  return { ...textOnly(lead, true), evidence: [evidenceOf(total)] };
}

export function countRows(desk: Desk, { name }: Table): Promise<Computed> {
  return desk.run(`SELECT count(*) AS ${sqlName(COUNT[desk.task.language])}\nFROM ${sqlName(name)}`);
}

async function portalCount(desk: Desk, source: Source): Promise<Computed | undefined> {
  const total = await desk.portalCount(source);
  if (total === null) return undefined;
  const { language } = desk.task;
  const path = `/nova-api/${source.resource}`;
  const lines = [
    { en: `The portal's own count of ${path}`, zh: `门户对 ${path} 的计数` },
    ...conditionsOf(source),
  ];
  return desk.record(lines.map((line) => `-- ${line[language].replace(/\s+/g, ' ')}`).join('\n'), {
    columns: [COUNT[language]],
    rows: [[total]],
    rowCount: 1,
    origins: [{ fromData: true, typed: [], scale: 1, isCount: true }],
    rowCountFromData: false,
  });
}

async function countGroups(desk: Desk, source: Source, field: string): Promise<Draft> {
  const { language } = desk.task;
  const table = await desk.fetch(source);
  const { resource, rows } = table;
  if (rows.length === 0) {
    await countRows(desk, table);
    return foundNothing(desk, source);
  }
  const column = columnOf(table, field);
  if (!column) return textOnly(missingField(field, resource)[language], false);

  const { select, from, groupBy } = groupsOf(table, column);
  const groups = await desk.run(
    `SELECT ${select}, count(*) AS ${sqlName(COUNT[language])}\nFROM ${from}\nGROUP BY ${groupBy}\nORDER BY count(*) DESC, ${groupBy}`,
  );
  const total = await countRows(desk, table);
  if (column.field?.type === 'choices')
    desk.remarks.push({
      en: 'A record with several values is counted under each.',
      zh: '有多个取值的记录在每个取值下各计一次。',
    });
  const blanks = column.cells.filter((cell) => cell === null).length;
  if (blanks > 0)
    desk.remarks.push({
      en: `The row with no name counts those whose ${column.label} is empty: ${formatNumber(blanks)}.`,
      zh: `没有名称的一行是 ${column.label} 为空的记录，共 ${formatNumber(blanks)} 条。`,
    });

  const all = found(desk, source, rows.length);
  const lead = {
    en: `${all} By ${plain(column.label)}:`,
    zh: `${all}按 ${plain(column.label)} 分组：`,
  };
  const draft = withTable(desk, lead[language], groups);
  return { ...draft, evidence: [...draft.evidence, evidenceOf(total)] };
}
