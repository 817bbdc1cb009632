import { formatNumber } from '@app/figures';
import type { Row } from '../../nova/portal.js';
import type { Work } from '../../planning/plan.js';
import type { Desk, Draft } from '../desk.js';
import { evidenceOf, textOnly } from '../markdown.js';
import { foundNothing } from '../found.js';
import { plain } from '../plain-text.js';
import { selectRecords } from '../records.js';
import type { TaskModel } from '../task-model.js';
import { mentions } from './chunks.js';
import { LongTexts } from './long-texts.js';
import { prose, quotedNumbers } from './prose.js';
import { type Finding, Reader } from './reader.js';

const LINKED_RECORDS = 5;

export async function readRecords(
  desk: Desk,
  model: TaskModel,
  question: string,
  { source, entity }: Extract<Work, { kind: 'read' }>,
): Promise<Draft> {
  const { language } = desk.task;
  const table = await desk.fetch(source);
  const { resource } = table;
  if (table.rows.length === 0) return foundNothing(desk, source);

  const longTexts = new LongTexts(desk, table);
  const reader = new Reader(desk, model, question, resource.label);
  const { findings, endedEarly } = await search(table.rows, entity, longTexts, reader);
  longTexts.reportGap();
  reader.reportGap();

  const count = formatNumber(reader.rowsRead.length);
  desk.remarks.push({
    en: `Records read by the model: ${count}${endedEarly ? `, those that name “${entity}”` : ''}.`,
    zh: `模型阅读了 ${count} 条${endedEarly ? `提到“${entity}”的` : ''}记录。`,
  });
  if (findings.length === 0) {
    const name = plain(resource.label);
    const miss = {
      en: `The records read in “${name}” do not answer this.`,
      zh: `“${name}”中已阅读的记录没有相关内容。`,
    };
    return textOnly(miss[language], false);
  }

  const rows = findings.flatMap((finding) => finding.rows);
  if (entity && !rows.some((row) => mentions(row, entity)))
    desk.remarks.push({
      en: `None of the records behind this answer names “${entity}”, so it may be about something else.`,
      zh: `本回答依据的记录都没有提到“${entity}”，说的可能不是同一对象。`,
    });
  if (rows.length <= LINKED_RECORDS) for (const { title, id } of rows) desk.link(title, resource.key, id);

  const text = await reader.merge(findings);
  const records = await selectRecords(desk, desk.addTable(resource.key, { fields: longTexts.fields, rows }));
  return {
    text: prose(text),
    answered: true,
    // Among many records some cell holds any small number, so theirs bear nothing out.
    evidence: rows.length === 1 ? [evidenceOf(records)] : [],
    quotes: quotedNumbers(text, rows),
  };
}

/**
 * Reads the records that name the entity in the list, then those that name it in their long text, then the rest.
 * Each round is read to its end, so that no namesake is passed over, and the first that answers is the last.
 */
async function search(
  rows: Row[],
  entity: string | undefined,
  longTexts: LongTexts,
  reader: Reader,
): Promise<{ findings: Finding[]; endedEarly: boolean }> {
  const names = (row: Row): boolean => entity !== undefined && mentions(row, entity);
  const read = (some: Row[]): Promise<Finding[]> => reader.read(some, longTexts.fields);

  const inList = await read(await longTexts.addTo(rows.filter(names)));
  if (inList.length > 0) return { findings: inList, endedEarly: true };
  const others = await longTexts.addTo(rows.filter((row) => !names(row)));
  const inText = await read(others.filter(names));
  if (inText.length > 0) return { findings: inText, endedEarly: true };
  return { findings: await read(others.filter((row) => !names(row))), endedEarly: false };
}
