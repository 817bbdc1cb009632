import { formatNumber } from '@app/figures';
import type { Work } from '../../planning/plan.js';
import type { Desk, Draft } from '../desk.js';
import { evidenceOf, plain, textOnly } from '../markdown.js';
import { selectRecords } from '../records.js';
import type { TaskModel } from '../task-model.js';
import { foundNothing } from '../wording.js';
import { mentions } from './chunks.js';
import { LongTexts } from './long-texts.js';
import { prose, quotedNumbers } from './prose.js';
import { Reader } from './reader.js';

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
  if (table.rows.length === 0) return textOnly(foundNothing(resource, desk.gaps.length > 0)[language], true);

  const longTexts = new LongTexts(desk, table);
  const reader = new Reader(desk, model, question, resource.label);
  // Code finds the records that name the entity, and all of those are read, so that no namesake is passed over.
  const naming = new Set(entity ? table.rows.filter((row) => mentions(row, entity)) : []);
  let findings = await reader.read(await longTexts.addTo([...naming]), longTexts.fields);
  const endsEarly = findings.length > 0;
  if (!endsEarly) {
    const others = table.rows.filter((row) => !naming.has(row));
    findings = await reader.read(await longTexts.addTo(others), longTexts.fields);
  }
  longTexts.reportGap();
  reader.reportGap();

  const count = formatNumber(reader.rowsRead.length);
  desk.remarks.push({
    en: `Records read by the model: ${count}${endsEarly ? `, those that name “${entity}”` : ''}.`,
    zh: `模型阅读了 ${count} 条${endsEarly ? `提到“${entity}”的` : ''}记录。`,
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
