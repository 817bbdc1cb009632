import type { Decimal } from 'decimal.js';
import type { Claim } from './claims.js';

const FALLING =
  /\b(?:decreas|declin|drop|fall|fell|down|los[st]|lower|less|fewer|below|short|negative|reduc|shr[iau]nk|deficit|behind|dip|slip|slid|plung|contract(?:ed|ion))|[降减跌亏低少缩滑↓▼]|回[落调]|落后|缺口|负(?!责)/i;
const RISING = /\b(?:increas|ris[ei]|rose|gr[eo]w(?!th)|gain|up\b|higher)|(?<!负)增[长加]|[涨升↑▲+]/i;
const DIRECTION = new RegExp(`${FALLING.source}|${RISING.source}`, 'gi');
const NEXT_WORDS = /^[ *]*\p{Script=Han}{0,4}[a-z-]*(?: [a-z]+)?/iu;

/** How accounts write a negative amount in a table. */
const IN_BRACKETS = /\|[ *]*[(（][$¥￥€£]?$/;

const FELL_BY = /(?:\b(?:fell|dropped|declined|decreased|down)(?: by)?|(?:下[降跌滑]|减少|回落)了?)[ *]*$/i;
const GROWTH_COLUMN = /[同环]比|增[长幅速]|growth|(?<![a-z])(?:mom|yoy|qoq)(?![a-z])/i;

/** The two sides of a budget. Either is told without a sign, whichever way round the query subtracted. */
const SIDES = [
  /结余|节[约省余]|剩余|未[用使]|(?<![a-z])(?:remain|left|sav(?:ed|ing)|unspent|unused|underspen|under[ _](?:\w+ )?budget|surplus)/i,
  /超[支出额]|超预算|(?<![a-z])(?:overspen|overr[ua]n|over[ _](?:\w+ )?budget|exceed\w* .*\bby\b|more than|over\W*$)/i,
];

/** Whether a number that is written without a sign may state a negative cell of this column. */
export function mayDropSign(claim: Claim, column: string): boolean {
  if (claim.value.isNegative()) return false;
  if (IN_BRACKETS.test(claim.before)) return true;
  const sentence = claim.before.split(/[。；;]|\. /).at(-1)!;
  const nextWords = NEXT_WORDS.exec(claim.after)![0];
  // "Fell by 12%" and "12% lower" state -12%. What counts is the last word of direction before it, or one just after.
  const lastWord = `${claim.header} ${sentence}`.match(DIRECTION)?.at(-1) ?? '';
  if (FALLING.test(lastWord) || FALLING.test(nextWords)) return true;

  // A "remaining" of -500 is 500 over budget, and never 500 remaining.
  const clause = `${claim.header} ${sentence.split(/，|, /).at(-1)} ${nextWords}`;
  return SIDES.some((side) => side.test(clause) && !side.test(column));
}

/** "Fell by 12%" for a growth of 12%. Any other column may hold the size of a fall. */
export function reversesGrowth({ before, value }: Claim, column: string, cell: Decimal): boolean {
  const isGrowth = GROWTH_COLUMN.test(column) && !FALLING.test(column);
  return isGrowth && value.gt(0) && cell.isPositive() && FELL_BY.test(before);
}
