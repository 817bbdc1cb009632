import type { Language, Phrase } from '@app/core';
import type { Result } from '../analyst.contract.js';
import { cellText, escapeMarkdown, formatNumber, markdownTable } from '../markdown.js';
import { isLabel } from './names.js';
import { measuredColumns, type Measure, type Plan, type Ranking } from './plan.js';
import { listed, measureTitle, quoted, sentences, tableTitle } from './wording.js';

const MOST_ROWS = 50;
const EMPTY: Phrase = { en: '(empty)', zh: '（空）' };

type Cell = Result['rows'][number][number];

/** The reply to a plan. Each number in it comes from one of the two results, or from the question. */
export function report(plan: Plan, answer: Result, coverage: Result, language: Language): string {
  const body = plan.groups.length > 0 ? groupTable(plan, answer, language) : values(plan, answer, language);
  const notes = [...answerNotes(plan, answer), ...emptyCellNotes(plan, coverage)];
  return [body, sentences(notes, language), reading(plan, coverage, language)].filter(Boolean).join('\n\n');
}

function values({ measures }: Plan, { rows: [row = []] }: Result, language: Language): string {
  const bullet = measures.length > 1 ? '- ' : '';
  const colon = { en: ': ', zh: '：' }[language];
  const lines = measures.map((measure, index) => {
    const title = escapeMarkdown(measureTitle(measure)[language]);
    return `${bullet}${title}${colon}**${valueText(row[index] ?? null, measure, language)}**`;
  });
  return lines.join('\n');
}

function groupTable({ groups, measures }: Plan, { rows }: Result, language: Language): string {
  return markdownTable(
    [...groups.map(({ name }) => name), ...measures.map((measure) => measureTitle(measure)[language])],
    rows
      .slice(0, MOST_ROWS)
      .map((row) => row.map((cell, index) => valueText(cell, measures[index - groups.length], language))),
  );
}

/** A group's label has no measure. Neither it nor a year or an id takes thousands separators. */
function valueText(cell: Cell, measure: Measure | undefined, language: Language): string {
  if (cell === null) return EMPTY[language];
  if (!measure || typeof cell === 'boolean') return cellText(cell);
  const { aggregate, column } = measure;
  const isCell = aggregate === 'max' || aggregate === 'min' || aggregate === 'only';
  return isCell && (column.type !== 'number' || isLabel(column)) ? cellText(cell) : formatNumber(cell);
}

function answerNotes({ groups, measures, ranking, assumed }: Plan, answer: Result): Phrase[] {
  const notes: Phrase[] = [];
  if (answer.row_count > MOST_ROWS) {
    const count = formatNumber(answer.row_count);
    notes.push({
      en: `Only the first of ${count} groups are shown.`,
      zh: `共 ${count} 组，这里只显示了前面一部分。`,
    });
  }
  if (ranking?.places && answer.row_count > ranking.places) {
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
  if (assumed && measures.some(({ aggregate }) => aggregate === 'distinct')) {
    notes.push({
      en: 'A value that repeats is counted once. To count every row, ask for the number of rows.',
      zh: '重复的值只计一次。如需统计每一行，请询问记录数。',
    });
  } else if (assumed) {
    notes.push({
      en: 'The question left the calculation open. For another, put “total”, “average”, “maximum” or “minimum” before the column.',
      zh: '问题未指明计算方式。如需其他算法，请在列名前加上“总”“平均”“最高”或“最低”。',
    });
  }
  return notes;
}

function emptyCellNotes(plan: Plan, { rows: [row = []] }: Result): Phrase[] {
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

function reading({ table, measures, groups, ranking }: Plan, coverage: Result, language: Language): string {
  const what = listed(
    measures.map((measure) => escapeMarkdown(measureTitle(measure)[language])),
    language,
  );
  const by = listed(
    groups.map(({ name }) => quoted(name)),
    language,
  );
  const order = ranking ? rankingText(ranking)[language] : '';
  const source = tableTitle(table)[language];
  const count = Number(coverage.rows[0]?.[0]);
  const rows = formatNumber(count);
  return {
    en: `Read as: ${what}${by && ` for each ${by}`}${order}, over the ${rows} ${count === 1 ? 'row' : 'rows'} of ${source}.`,
    zh: `问题理解为：对${source}的全部 ${rows} 行，${by && `按${by}分组，`}求${what}${order}。`,
  }[language];
}

function rankingText({ descending, places, placesText }: Ranking): Phrase {
  const order = descending
    ? { en: ', ranked from highest to lowest', zh: '，从高到低排列' }
    : { en: ', ranked from lowest to highest', zh: '，从低到高排列' };
  if (!places) return order;
  return {
    en: `${order.en}, keeping the first${placesText ? ` ${placesText}` : ''}`,
    zh: `${order.zh}，取${placesText ? `前${placesText}名` : '首位'}`,
  };
}
