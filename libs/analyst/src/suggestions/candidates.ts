import type { Phrase } from '@app/core';
import type { CatalogColumn, CatalogTable } from '../catalog.js';
import { addsUp, isAmount, isDate, isFlow, isLabel, withoutUnit, wordsOf } from '../column-roles.js';
import { isStatement } from '../rules/reading/values.js';

const MOST_GROUPS = 30;
const MOST_SLICES = 8;
const LONGEST_NAME = 40;
const SHORTEST_TREND_MS = 60 * 24 * 3600 * 1000;
/** Columns with no header of their own, and those that nobody sums or groups by. */
const DULL =
  /^column [a-z]+$|^#$|\b(number|num|phone|mobile|tel|postcode|notes?|remarks?|comments?)$|电话|手机|邮编|身份证|备注|说明/;

/** What a newcomer might ask of a table, the most telling first. */
export function candidateQuestions(table: CatalogTable): Phrase[] {
  const usable = table.columns.filter(
    (column) => column.distinct > 0 && column.name.length <= LONGEST_NAME && !DULL.test(wordsOf(column.name)),
  );
  if (isStatement(table)) return aboutLines(usable);

  const [measure, otherMeasure = measure] = usable
    .filter((column) => isAmount(column) && !looksLikeLabels(column, table))
    .sort((a, b) => worth(b) - worth(a));
  const labels = usable.filter((column) => column.type === 'text' && column.distinct > 1 && !isLabel(column));
  const repeating = labels.filter(({ distinct, nulls }) => distinct < table.rows - nulls);
  const isFew = ({ distinct }: CatalogColumn): boolean => distinct <= MOST_GROUPS;
  const groups = repeating.filter(isFew);
  const [group, otherGroup = group] = groups;
  const drawn = otherGroup ?? labels.find(isFew);
  const item = (repeating.length > 0 ? repeating : labels).findLast(({ distinct }) => distinct > 2);
  // Where each label has one row, there is nothing to sum or average.
  const per = (label: CatalogColumn, column: CatalogColumn): Phrase =>
    repeating.includes(label) ? measured(column) : { en: nameOf(column), zh: nameOf(column) };

  return [
    measure && whatIs(measured(measure), group),
    measure && item && ranking(per(item, measure), item),
    measure && usable.some(spansMonths) && trend(measure),
    measure && drawn && (makesPie(measure, drawn) ? pie(measure, drawn) : bars(per(drawn, measure), drawn)),
    otherMeasure && whatIs(average(otherMeasure), otherGroup),
    count(groups.at(-1)),
    { en: 'Are there any missing values?', zh: '有没有缺失值？' },
    { en: 'Are there any duplicate rows?', zh: '有没有重复的行？' },
  ].filter((question) => !!question);
}

/** A statement's lines overlap, so they can be looked up but not added. */
function aboutLines(columns: CatalogColumn[]): Phrase[] {
  const lines = columns.find(({ type }) => type === 'text')?.samples ?? [];
  return lines.map((line) => ({ en: `What is ${line}?`, zh: `${line}是多少？` }));
}

/** Years, row numbers and long codes, under a header that does not say so. */
function looksLikeLabels(column: CatalogColumn, { rows }: CatalogTable): boolean {
  const { min, max, sum, distinct, unit } = column;
  if (isFlow(column) || unit || `${min}${max}${sum}`.includes('.')) return false;
  const [least, most] = [Number(min), Number(max)];
  const isSerial = distinct === rows && most - least === rows - 1;
  return isSerial || (least >= 1900 && most <= 2100) || (least >= 1e7 && min?.length === max?.length);
}

/** A total is suggested only where something says that it has a meaning. */
function isSummed(column: CatalogColumn): boolean {
  return !column.isPercentage && (isFlow(column) || (addsUp(column) && !!column.unit));
}

/** Money comes before quantities, and both before levels. */
function worth(column: CatalogColumn): number {
  const isQuantity = /\b(quantity|qty|units)\b|量$/.test(wordsOf(column.name));
  return isSummed(column) ? 2 - Number(isQuantity) : 0;
}

function spansMonths(column: CatalogColumn): boolean {
  return isDate(column) && Date.parse(column.max!) - Date.parse(column.min!) >= SHORTEST_TREND_MS;
}

const nameOf = ({ name }: CatalogColumn): string => withoutUnit(name) || name;

function average(column: CatalogColumn): Phrase {
  return { en: `average ${nameOf(column)}`, zh: `平均${nameOf(column)}` };
}

function measured(column: CatalogColumn): Phrase {
  return isSummed(column) ? { en: `total ${nameOf(column)}`, zh: `${nameOf(column)}合计` } : average(column);
}

function whatIs({ en, zh }: Phrase, group?: CatalogColumn): Phrase {
  return group
    ? { en: `What is the ${en} by ${nameOf(group)}?`, zh: `各${nameOf(group)}的${zh}是多少？` }
    : { en: `What is the ${en}?`, zh: `${zh}是多少？` };
}

function ranking({ en, zh }: Phrase, item: CatalogColumn): Phrase {
  return { en: `Which ${nameOf(item)} has the highest ${en}?`, zh: `哪个${nameOf(item)}的${zh}最高？` };
}

function trend(measure: CatalogColumn): Phrase {
  const { en, zh } = measured(measure);
  return { en: `Line chart of ${en} by month`, zh: `每月${zh}的折线图` };
}

function makesPie(measure: CatalogColumn, group: CatalogColumn): boolean {
  return isSummed(measure) && Number(measure.min) > 0 && group.distinct <= MOST_SLICES;
}

function pie(measure: CatalogColumn, group: CatalogColumn): Phrase {
  const [name, by] = [nameOf(measure), nameOf(group)];
  return { en: `Pie chart of ${name} share by ${by}`, zh: `各${by}的${name}占比饼图` };
}

function bars({ en, zh }: Phrase, group: CatalogColumn): Phrase {
  return { en: `Bar chart of ${en} by ${nameOf(group)}`, zh: `各${nameOf(group)}的${zh}柱状图` };
}

function count(group?: CatalogColumn): Phrase {
  return group
    ? { en: `How many rows are there by ${nameOf(group)}?`, zh: `每个${nameOf(group)}有多少条记录？` }
    : { en: 'How many rows are there?', zh: '一共有多少条记录？' };
}
