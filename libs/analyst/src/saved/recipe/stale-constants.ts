import type { Result } from '../../analyst.contract.js';
import { replaceMentions } from '../periods/written.js';
import type { ChosenStep } from './choose-steps.js';
import type { Piece, ReadCode } from './read-code.js';

const AMOUNT_IN_TEXT = /(?<![\w.#:])\d[\d,]*(?:\.\d+)? ?[%万亿元]|\d,\d{3}\b|(?<![\w#])\d{3,}(?!\w)/;
const FINDING =
  /[是为]|领先|最[高低多少好差大小]|增长|下[降滑]|\b(is|was|leads?|led|grew|rose|fell|best|worst|highest|lowest)\b/i;
const DAYS_OF_A_MONTH = /^(2[89]|3[01])(\.0*)?$/;

/**
 * A number copied from an earlier result, the days of the saved month, a text that states a finding, or pandas code
 * inside a string.
 */
export function mayGoStale(piece: Piece, step: ChosenStep, code: ReadCode, hasPeriod: boolean): boolean {
  const { type, value, at, against } = piece;
  if (type !== 'number' && (type !== 'text' || against)) return false;
  const sources = code.pieces
    .filter((other) => other.at < at && other.source.trim())
    .map(({ source }) => source);
  // Only a tool gives a title, and a tool's own constants hold for any file.
  const isTools = step.title !== undefined;
  if (type === 'number') {
    const isDays = hasPeriod && !isTools && sources.at(-1) === '/' && DAYS_OF_A_MONTH.test(value);
    return isDays || wasComputed(value, step.earlier);
  }

  const before = sources.slice(-3).join('');
  if (/^(query|eval)\(/.test(before)) return /\d|['"]/.test(value);
  const statesAmount = AMOUNT_IN_TEXT.test(replaceMentions(value, () => ' '));
  const statesFinding = FINDING.test(value) && (statesAmount || namesACell(value, step.earlier));
  if (/^\w*(title|label)[(=]/.test(before)) return statesAmount || statesFinding;
  // What follows THEN is chosen anew in each run.
  return statesFinding && !isTools && !/^(then|else)$/i.test(sources.at(-1) ?? '');
}

function namesACell(text: string, results: Result[]): boolean {
  const isNamed = (cell: unknown): boolean =>
    typeof cell === 'string' && /\p{L}{2}/u.test(cell) && text !== cell && text.includes(cell);
  return results.some(({ rows }) => rows.some((row) => row.some(isNamed)));
}

/** Round numbers, such as 100 and 10,000, are conversions whatever else they equal. */
function wasComputed(number: string, results: Result[]): boolean {
  const digits = number.replace('.', '').replace(/^0+|0+$/g, '');
  if (digits.length < 2 || (Number(number) < 100 && digits.length < 3)) return false;
  const places = number.split('.')[1]?.length ?? 0;
  const equals = (cell: unknown): boolean => Math.abs(Number(cell)).toFixed(Math.min(places, 20)) === number;
  return results.some(({ rows }) => rows.some((row) => row.some(equals)));
}
