import { groupBy, type Language, type Phrase } from '@app/core';
import type { Result } from '../analyst.contract.js';
import { isLabel } from '../column-roles.js';
import {
  cellText,
  escapeMarkdown,
  formatNumber,
  formatPercent,
  formatValue,
  markdownTable,
} from '../markdown.js';
import { quoted, sentences } from '../wording.js';
import { measuredColumns, type Measure, type PartPlan, type Subject } from './plan.js';
import { groupTitle, measureTitle } from './wording.js';

export const MOST_ROWS = 50;
const EMPTY: Phrase = { en: '(empty)', zh: '（空）' };

type Cell = Result['rows'][number][number];

/** Each number in these texts comes from the result that it is given. */
export function summaryText(subject: Subject, answer: Result, language: Language): string {
  if (subject.tests && answer.row_count === 0)
    return { en: '**There is none.**', zh: '**没有符合条件的项**。' }[language];
  const body = (subject.groups.length > 0 ? groupTable : values)(subject, answer, language);
  return withNotes(body, subject, answer, language);
}

export function withNotes(body: string, subject: Subject, answer: Result, language: Language): string {
  return [body, sentences(answerNotes(subject, answer), language)].filter(Boolean).join('\n\n');
}

export function partText(plan: PartPlan, result: Result, language: Language): string {
  const {
    groups,
    measures: [measure],
  } = plan;
  const { rows, columns } = result;
  if (groups.length > 0) {
    const body = rows
      .slice(0, MOST_ROWS)
      .map((row) => [
        ...row.slice(0, -3).map((cell) => valueText(cell, undefined, language)),
        ...row.slice(-3, -1).map((cell) => valueText(cell, measure, language)),
        row.at(-1) === null ? '' : formatPercent(Number(row.at(-1))),
      ]);
    return withNotes(markdownTable(columns, body), plan, result, language);
  }
  const [part, whole] = rows[0]!.slice(0, 2).map((cell) => valueText(cell, measure, language));
  const share = formatPercent(Number(rows[0]![2]));
  const title = escapeMarkdown(measureTitle(measure!)[language]);
  return {
    en: `Share: **${share}**. ${title}: ${part} out of ${whole}.`,
    zh: `占比：**${share}**。${title}为 ${part}，整体为 ${whole}。`,
  }[language];
}

export function coverageText(subject: Subject, coverage: Result, language: Language): string {
  const rows = formatNumber(Number(coverage.rows[0]![0]));
  const used = { en: `Rows used: ${rows}.`, zh: `共用到 ${rows} 行。` };
  return sentences([used, ...emptyCellNotes(subject, coverage)], language);
}

function values({ measures }: Subject, { rows: [row = []] }: Result, language: Language): string {
  const bullet = measures.length > 1 ? '- ' : '';
  const colon = { en: ': ', zh: '：' }[language];
  const lines = measures.map((measure, index) => {
    const title = escapeMarkdown(measureTitle(measure)[language]);
    return `${bullet}${title}${colon}**${valueText(row[index] ?? null, measure, language)}**`;
  });
  return lines.join('\n');
}

function groupTable({ groups, measures }: Subject, { rows }: Result, language: Language): string {
  return markdownTable(
    [
      ...groups.map((group) => groupTitle(group)[language]),
      ...measures.map((measure) => measureTitle(measure)[language]),
    ],
    rows
      .slice(0, MOST_ROWS)
      .map((row) => row.map((cell, index) => valueText(cell, measures[index - groups.length], language))),
  );
}

/** A group's label has no measure. Neither it nor a year or an id takes thousands separators. */
export function valueText(cell: Cell, measure: Measure | undefined, language: Language): string {
  if (cell === null) return EMPTY[language];
  if (!measure || typeof cell === 'boolean') return cellText(cell);
  const { aggregate, column } = measure;
  const isCell = aggregate === 'max' || aggregate === 'min' || aggregate === 'only';
  if (isCell && (column.type !== 'number' || isLabel(column))) return cellText(cell);
  return formatValue(cell, aggregate === 'distinct' ? undefined : column);
}

function answerNotes({ groups, ranking, tests }: Subject, answer: Result): Phrase[] {
  const notes: Phrase[] = [];
  if (answer.row_count > MOST_ROWS) {
    const count = formatNumber(answer.row_count);
    notes.push({
      en: `Only the first of ${count} groups are shown.`,
      zh: `共 ${count} 组，这里只显示了前面一部分。`,
    });
  } else if (tests && answer.row_count > 1) {
    notes.push({ en: `That is ${answer.row_count} in all.`, zh: `共 ${answer.row_count} 个。` });
  }
  const rankings = groupBy(answer.rows, ([first]) => (ranking?.isWithin ? String(first) : ''));
  if ([...rankings.values()].some(({ length }) => length > (ranking?.places ?? Infinity))) {
    notes.push({
      en: 'There is a tie, and all that tie are included.',
      zh: '存在并列，并列的各项均已计入。',
    });
  }
  if (answer.rows.slice(0, MOST_ROWS).some((row) => row.slice(0, groups.length).includes(null))) {
    notes.push({
      en: `Rows with no label form a group of their own, shown as ${EMPTY.en}.`,
      zh: `分组列为空的行单独成组，显示为${EMPTY.zh}。`,
    });
  }
  return notes;
}

function emptyCellNotes(plan: Subject, { rows: [row = []] }: Result): Phrase[] {
  return measuredColumns(plan).flatMap(({ name }, index) => {
    const empty = Number(row[index + 1]);
    if (empty === 0) return [];
    const cells = empty === 1 ? 'empty cell' : 'empty cells';
    return {
      en: `Left out: ${formatNumber(empty)} ${cells} in ${quoted(name)}.`,
      zh: `${quoted(name)}有 ${formatNumber(empty)} 个空单元格，未参与计算。`,
    };
  });
}
