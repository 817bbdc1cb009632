import { fieldsOf, plus, type Point, startsA } from '../periods/calendar.js';
import type { Piece } from './read-code.js';

const SO_FAR =
  /累计(?!占比|比|百分)|年初|(?<![a-z])ytd(?![a-z])|year.to.date|(?<![\d-])0?1月?[-~–_至到]\d\d?月|jan[a-z]*[ _]?(-|–|to|thru|through)/i;
const QUARTER = /季|quarter|(?<![a-z])(q1|qtd)/i;

const saysSoFar = ({ isOwnName, type, slot, test, value }: Piece): boolean =>
  !slot && !test && (isOwnName === true || type === 'text') && SO_FAR.test(value) && !QUARTER.test(value);

/** Whether an alias or a caption speaks of the year so far, which January to March alone does not tell from a quarter. */
export function namesYearSoFar(pieces: Piece[]): boolean {
  // An alias may only repeat the name of a column such as 累计收入.
  const isColumns = pieces.some(({ slot, value }) => slot?.kind === 'column' && SO_FAR.test(value));
  return !isColumns && pieces.some(saysSoFar);
}

/** Whether the days from `start` to before `end`, which `bound` gives, are meant as the year so far. */
export function isYearSoFar(start: Point, end: Point, bound: Piece, pieces: Piece[]): boolean {
  const { year, month } = fieldsOf(plus(end, -1));
  const isFromNewYear = startsA('year', start) && startsA('month', end) && fieldsOf(start).year === year;
  if (!isFromNewYear || !namesYearSoFar(pieces)) return false;
  // In January these are also the month's own dates, and in December the whole year's.
  if (month === 12 && !pieces.some(({ value }) => /^\d{4}-12(-01)?$/.test(value))) return false;
  return (month !== 1 && month !== 12) || isNamedYearSoFar(bound, pieces);
}

/** Whether the alias that follows a constant speaks of it. */
function isNamedYearSoFar(constant: Piece, pieces: Piece[]): boolean {
  const later = pieces.filter(({ at, source }) => at > constant.at && source.trim());
  const alias = later.find(
    ({ isOwnName }, index) => isOwnName && /^(as|\))$/i.test(later[index - 1]?.source ?? ''),
  );
  return alias !== undefined && saysSoFar(alias);
}
