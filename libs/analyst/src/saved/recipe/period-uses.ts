import type { Part, Slot } from '../../saved.contract.js';
import type { Period } from '../../tools.contract.js';
import { IN_A_YEAR, inGrain, plus, type Point, pointOf, startsA } from '../periods/calendar.js';
import { mentionsIn, pointText, wholeMention } from '../periods/written.js';
import { isTested, type Piece } from './read-code.js';
import { isYearSoFar, namesYearSoFar } from './year-so-far.js';

/** A constant that stands for a period. It has no points when its meaning is in doubt. */
export interface PeriodUse {
  piece: Piece;
  points: Point[];
  how: Pick<Slot, 'step' | 'part' | 'year_of'>;
}

const PART_NAMES: [Part, RegExp][] = [
  ['year', /^(?:%Y|(?:.*[_ ])?(?:year|yr|fy)|(?:会计|财务?)?年[份度]?)$/i],
  ['quarter', /^(?:(?:.*[_ ])?(?:quarter|qtr)|季度?)$/i],
  ['month', /^(?:%-?m|(?:.*[_ ])?(?:month|mon|period)(?:_n\w+)?|(?:会计)?(?:月[份度]?|期间))$/i],
];
const ABOUT_TIME = /date|time|year|quarter|month|period|^ym$|[年月季期]/i;

/** The constants of one query or block that stand for periods. */
export function periodUses(pieces: Piece[]): PeriodUse[] {
  const isSoFar = namesYearSoFar(pieces);
  const uses = pieces
    .filter(({ type, slot }) => !slot && (type === 'text' || type === 'number'))
    .flatMap((piece) => partUse(piece, isSoFar) ?? writtenUse(piece) ?? []);
  readDates(
    uses.filter(({ points }) => points[0]?.grain === 'day'),
    pieces,
  );
  pairYears(uses);
  return uses;
}

/** `month(x) = 3`, or `年份 = 2025`. */
function partUse(piece: Piece, isSoFar: boolean): PeriodUse | undefined {
  const { test, value, against } = piece;
  if (!test || !/^\d+$/.test(value)) return undefined;
  const isOfDate = !test.isDirect && against?.column.type !== 'number';
  if (test.through.some((word) => /diff|sub$|^age$|^count$|^[-%]$/.test(word))) return undefined;
  const words = isOfDate ? test.through : [test.column ?? ''];
  const part = PART_NAMES.find(([, names]) => words.some((word) => names.test(word)))?.[0];
  if (isOfDate && words.some((word) => /^week(ofyear)?$/i.test(word))) return { piece, points: [], how: {} };

  const number = Number(value);
  if (!part && number >= 1 && number <= IN_A_YEAR.month && mayBeMonth(piece))
    return { piece, points: [], how: {} };
  if (part === 'year')
    return wholeMention(value)?.point.grain === 'year' ? use(pointOf('year', number)) : undefined;
  if (!part || number < 1 || number > IN_A_YEAR[part]) return undefined;
  // The year so far always starts with the first month.
  if (isSoFar && test.op === '>=' && number === 1) return undefined;
  return use(pointOf(part, undefined, number));

  function use(point: Point): PeriodUse {
    // Months 1 to 3 may be a quarter or the year so far, and a bound cannot pass from December to January.
    const isClear =
      test!.op === '=' || (part === 'year' ? test!.op !== 'near' : isSoFar && test!.op === '<=');
    return { piece, points: isClear ? [point] : [], how: { part } };
  }
}

/** Digits cut out of a date, or an alias such as `mm`. */
function mayBeMonth({ test, against }: Piece): boolean {
  if (!against) return /^(m|mm|mo|mth)$/i.test(test!.column ?? '');
  return (
    against.column.type.startsWith('date') &&
    test!.through.some((word) => /^(substr|split_part|right)/.test(word))
  );
}

function writtenUse(piece: Piece): PeriodUse | undefined {
  const { value, type, test, against } = piece;
  const mentions = mentionsIn(value);
  const whole = wholeMention(value);
  // A date in a form that we cannot write, such as '2503'.
  if (mentions.length === 0 && type === 'text' && /\d{3}|\d\D\d/.test(value) && isDatePattern(piece))
    return { piece, points: [], how: {} };

  if (
    type === 'number' ? !whole || value.includes('.') : mentions.length === 0 || !(whole ?? isTested(piece))
  )
    return undefined;
  if (mentions.every(({ isWeak }) => isWeak) && !isAboutTime(piece)) {
    const isFilterOrLabel = against ?? (type === 'text' && !test);
    // An order number that starts with 202503 may well be one of March.
    const isDated =
      against && type === 'text' && mentions.some(({ point }) => point.hasYear && point.grain !== 'year');
    return isFilterOrLabel && !isDated ? undefined : { piece, points: [], how: {} };
  }
  const points = mentions.map(({ point }) => point);
  // The bound of `month < '2025-04'` lies beside the period that is meant.
  const beside =
    whole && whole.point.grain !== 'day' && test ? ({ '<': -1, '>': 1 }[test.op as string] ?? 0) : 0;
  return { piece, points: points.map((point) => plus(point, beside)), how: {} };
}

function isDatePattern({ test, against }: Piece): boolean {
  return (
    against?.column.type.startsWith('date') === true && test!.through.some((word) => /%[yYmb]/.test(word))
  );
}

function isAboutTime({ test, against }: Piece): boolean {
  if (against?.column.type.startsWith('date')) return true;
  const samples = against?.column.samples ?? [];
  if (samples.length > 1 && samples.every(wholeMention)) return true;
  const isAmount = against?.column.type === 'number' && !wholeMention(against.column.max ?? '');
  return !isAmount && [test?.column ?? '', ...(test?.through ?? [])].some((word) => ABOUT_TIME.test(word));
}

/** Finds the period that each date bounds or stands for. */
function readDates(dates: PeriodUse[], pieces: Piece[]): void {
  const bounds = (sign: string): PeriodUse[] => dates.filter(({ piece }) => piece.test?.op.startsWith(sign));
  const alone = new Set(dates);
  for (const lower of bounds('>')) {
    const { column, group } = lower.piece.test!;
    const upper = bounds('<').find(
      (use) => alone.has(use) && use.piece.test!.column === column && use.piece.test!.group === group,
    );
    if (!upper) continue;
    const [start, end] = [edgeOf(lower), edgeOf(upper)];
    const isSoFar = isYearSoFar(start, end, upper.piece, pieces);
    const points = isSoFar ? [inGrain(plus(end, -1), 'month')] : spanned(start, end);
    for (const use of [lower, upper]) {
      alone.delete(use);
      Object.assign(use, { points, how: { step: isSoFar && use === lower ? 'year' : points[0]?.grain } });
    }
  }
  for (const use of alone) {
    const point = standsFor(use);
    Object.assign(use, { points: point ? [point] : [], how: { step: point?.grain } });
  }
}

/** Beside a month, January to March may be the year so far, which must not become April to June. */
export function doubtFirstQuarters(uses: PeriodUse[]): void {
  if (!uses.some(({ points }) => points[0]?.grain === 'month')) return;
  for (const use of uses)
    if (use.how.step === 'quarter' && use.points.some(({ index }) => index % IN_A_YEAR.quarter === 0))
      use.points = [];
}

/** The first day inside a lower bound, or outside an upper one. */
function edgeOf({ piece, points }: PeriodUse): Point {
  return plus(points[0]!, piece.test!.op === '>' || piece.test!.op === '<=' ? 1 : 0);
}

/** The first and last of the whole periods from `start` to before `end`. */
function spanned(start: Point, end: Point): Point[] {
  if (end.index - start.index === 1) return [start];
  const grain = (['year', 'quarter', 'month'] as const).find(
    (one) => startsA(one, start) && startsA(one, end),
  );
  if (!grain) return [];
  const [first, last] = [inGrain(start, grain), inGrain(plus(end, -1), grain)];
  const mayBeYearSoFar = grain !== 'year' && first.index < last.index && startsA('year', start);
  return mayBeYearSoFar ? [] : [last, first];
}

function standsFor(use: PeriodUse): Point | undefined {
  const { test, against } = use.piece;
  const day = use.points[0]!;
  const [first, last] = [against?.column.min, against?.column.max].map(
    (text) => wholeMention(text ?? '')?.point,
  );

  if (test && /[<>]/.test(test.op)) {
    // An open bound may be a date that never changes. It moves only if it marks the data's own last period.
    const edge = edgeOf(use);
    const inside = test.op.startsWith('<') ? plus(edge, -1) : edge;
    const isLast = (grain: Period): boolean =>
      last?.grain === 'day' &&
      startsA(grain, edge) &&
      inGrain(inside, grain).index === inGrain(last, grain).index;
    const grain = (['month', 'year'] as const).find(isLast);
    return grain && inGrain(inside, grain);
  }
  const truncated = PART_NAMES.find(([part]) => test?.through.includes(part))?.[0];
  if (truncated) return inGrain(day, truncated);
  // A column may date each month by its first or its last day.
  const dates =
    test?.op === '=' && !test.through.includes('last_day') && first && last ? [day, first, last] : [day];
  const isMonthly = [0, 1].some((days) => dates.every((date) => startsA('month', plus(date, days))));
  if (isMonthly) return inGrain(day, 'month');
  return test?.op === '=' ? day : undefined;
}

/** A year and a month that are tested together are one period, so January's previous month is last year's. */
function pairYears(uses: PeriodUse[]): void {
  const years = uses.filter(({ points }) => points[0]?.grain === 'year');
  const parts = uses.filter(({ points }) => points[0]?.hasYear === false);
  const together = (one: PeriodUse, others: PeriodUse[]): PeriodUse[] => {
    const joined = others.filter(({ piece }) => piece.test?.group === one.piece.test?.group);
    return joined.length > 0 ? joined : others;
  };
  const pairs = years.flatMap((year) =>
    together(year, parts).map((part) => {
      const { grain, index } = part.points[0]!;
      return { year, part, point: pointOf(grain, year.points[0]!.index, index + 1) };
    }),
  );
  for (const use of [...years, ...parts]) {
    const points = pairs.filter(({ year, part }) => use === year || use === part).map(({ point }) => point);
    if (points.length === 0) continue;
    use.points = points;
    if (years.includes(use)) use.how.year_of = points.map((point) => pointText(point));
  }
}
