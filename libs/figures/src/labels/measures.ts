import type { Claim } from '../claims.js';
import type { Fact } from '../facts.js';
import type { TableCell } from '../table-cells.js';
import { lastClause } from './in-prose.js';
import { CLAUSE_END, COMPARING, SENTENCE_END } from './wording.js';

// These name no particular column: "a total of 5 orders" may well quote a count.
const GENERAL_NAME = /^(?:total|sum|count|number|value|amount|whole|rows|n|[合总]计|总?数量?|金额)$/;
/** Such a column holds its neighbour's measure for other rows, and a text may call it by that name. */
const OTHER_ROWS =
  /\b(?:prev\w*|last|prior|base|lag|ly|all|overall|grand|whole|20\d\d)\b|[上去前][年月期季]|[同基]期|总[体额]|全部|整体/;
const LINKING =
  /\b(?:is|was|were|are|has|had|of|the|an?|its|actual|total(?= \w))\b|['’]s\b|其中|实际|[为是达的]/g;

/** In "the revenue of the 4 regions" the number counts what follows it. */
const BEFORE_A_COUNT = /(?:\b(?:of|the)|的)[ *]*$/i;
const AFTER_A_COUNT = /^[ *]*(?:[个条家名位人行笔项种次件单台]|(?!(?:and|in|for|is|was|with|on|at)\b)[a-z])/i;

const STATISTICS = [
  /\b(?:mean|average[ds]?|averaging|avg)\b|[平人]均|均[值价]/,
  /\bmedian\b|中位/,
  /\b(?:std|stddev|stdev|sd|deviat\w+)\b|标准差/,
];

/** Where a figure stands. */
export interface Setting {
  cell?: TableCell;
  /** Of every table in the text. */
  headers: string[];
  /** Of the user's tables and columns. */
  storedNames: string[];
}

/** True when the text gives a figure the measure of its cell, false for another, and undefined when that is not clear. */
export function judgeMeasure(claim: Claim, fact: Fact, setting: Setting): boolean | undefined {
  return namesOtherStatistic(claim, fact, setting) ? false : judgeName(claim, fact, setting);
}

/** What a cell holds, in the words of its result. */
export function measureOf({ name, rowName }: Fact): string {
  return statisticsIn(name).length === 0 && statisticOfRow(rowName).length > 0 ? `${name} ${rowName}` : name;
}

/** A name is clearly the wrong one when the figure stands under, or straight after, the exact name of its neighbour. */
function judgeName(claim: Claim, fact: Fact, { cell, headers }: Setting): boolean | undefined {
  const sentence = claim.before.split(SENTENCE_END).at(-1)!.split('] ').at(-1)!;
  const clause = lastClause(sentence);
  const labels = fact.subjects().flatMap(({ own }) => own);
  const lead = labels.reduce((rest, label) => rest.replace(label, ''), clause);
  const [own, given] = [essence(fact.name), essence(cell ? cell.header : lead)];
  if (!own || !given) return undefined;
  if (holds(given, own)) return true;

  if (BEFORE_A_COUNT.test(claim.before) && AFTER_A_COUNT.test(claim.after)) return undefined;

  if (GENERAL_NAME.test(given) && /总|total|sum/i.test(fact.name)) return undefined;

  const isPlain = cell
    ? !/[\p{L}(（]/u.test(cell.text.replace(claim.text, '').replace('元', ''))
    : !GENERAL_NAME.test(given) && !COMPARING.test(claim.after.split(SENTENCE_END, 1)[0]!);
  // An earlier clause may change what a name means, as in "Per order, revenue was 20".
  const isUnqualified =
    (clause === sentence || lead !== clause) && !GENERAL_NAME.test(own) && !OTHER_ROWS.test(own);
  const isClear = cell || isUnqualified || holds(essence(claim.before + claim.after), own);
  // "Revenue: 12%" may be its growth, unless the text also has a place for the column that holds the 12%.
  const mayBeItsRate =
    claim.multiplier < 1 &&
    !(cell && headers.some((header) => essence(header) === own)) &&
    !(fact.isPrinted && lastWord(given) === lastWord(own));
  if (!isPlain || !isClear || mayBeItsRate || holds(own, given)) return undefined;
  return fact.neighbours.some((name) => squashed(essence(name)) === squashed(given)) ? false : undefined;
}

/** A median that is given as the mean, whatever else either is called. */
function namesOtherStatistic(claim: Claim, fact: Fact, { cell, storedNames }: Setting): boolean {
  // The mean of a column "Median income" keeps that name in pandas.
  const computed = (name: string): string =>
    storedNames.reduce((rest, stored) => rest.replace(stored, ' '), name);
  const own = [...statisticsIn(computed(fact.name)), ...statisticOfRow(fact.rowName)];
  const sinceLastNumber = claim.before
    .split(SENTENCE_END)
    .at(-1)!
    .split(/(?<![a-z_])\d/i)
    .at(-1)!;
  const lead = cell ? `${cell.header} ${claim.before.split('|')[1] ?? ''}` : sinceLastNumber;
  const around = cell
    ? claim.before + claim.after
    : claim.after.split(CLAUSE_END, 1)[0]!.split(/[\d@]/, 1)[0]!;
  const given = statisticsIn(computed(cell ? lead : lastClause(lead)));
  if (own.length === 0 || given.length === 0 || COMPARING.test(lead.replaceAll('标准差', ''))) return false;
  return !statisticsIn(`${lead} ${around}`).some((statistic) => own.includes(statistic));
}

const statisticsIn = (text: string): RegExp[] => STATISTICS.filter((pattern) => pattern.test(worded(text)));

/** The rows of pandas' `describe`. */
function statisticOfRow(name: string): RegExp[] {
  return /^(?:mean|median|std|50%)$/.test(name) ? statisticsIn(name.replace('50%', 'median')) : [];
}

/** A name in lower case, without its unit and punctuation. */
function worded(name: string): string {
  return name
    .replace(/[(（](?:[%$¥€£]|.{0,2}元|[A-Z]{3})[)）]/g, '')
    .toLowerCase()
    .replace(/[^\p{L}\d'’]+/gu, ' ')
    .trim();
}

const essence = (name: string): string =>
  worded(
    worded(name)
      .replace(LINKING, '')
      .replace(/['’]/g, '')
      .replace(/\b(?:avg|average)\b/g, 'mean'),
  );
const lastWord = (name: string): string => /[a-z]+$|.{0,2}$/.exec(name)![0];

export const squashed = (name: string): string => worded(name).replace(/[ '’]/g, '');

/** "Revenue growth" holds "revenue", but "female" does not hold "male". */
function holds(text: string, name: string): boolean {
  return new RegExp(`(?<![a-z])${[...squashed(name)].join(' ?')}`).test(text);
}
