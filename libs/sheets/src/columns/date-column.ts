import { type Cell, isFilled } from '../grid.js';
import { type DateOrder, readMoment, type WrittenMoment } from './date-text.js';
import { type Remark, remarkOn } from './remarks.js';
import type { TypedValues } from './typed-column.js';

type Moments = (WrittenMoment | undefined)[];

const YEAR_LAST = /^\d\d?([-/.])\d/;

/** A column of dates, of times, or of dates with times. One date such as 31/01 settles the order for all. */
export function dateColumn(cells: Cell[]): TypedValues | undefined {
  const yearLast = cells.find((cell) => typeof cell === 'string' && YEAR_LAST.test(cell));
  // Those who write dates with points put the day first.
  const usesPoints = YEAR_LAST.exec(String(yearLast))?.[1] === '.';
  const [likely, other] = usesPoints
    ? (['day_first', 'month_first'] as const)
    : (['month_first', 'day_first'] as const);

  const likelyMoments = readAll(cells, likely);
  const otherMoments = yearLast ? readAll(cells, other) : undefined;
  const moments = likelyMoments ?? otherMoments;
  const typed = moments && toValues(moments);
  if (!typed) return undefined;

  const remarkOnFirst = (
    kind: Remark['kind'],
    applies: (moment: WrittenMoment, at: number) => unknown,
  ): Remark[] => {
    const at = moments.findIndex((moment, at) => moment && applies(moment, at));
    return remarkOn(kind, at < 0 ? [] : [cells[at]]);
  };
  const remarks = [
    ...remarkOnFirst(likely, ({ date }, at) => otherMoments && date !== otherMoments[at]?.date),
    ...remarkOnFirst('short_years', ({ shortYear }) => shortYear),
    ...remarkOnFirst(
      hasManyZones(moments) ? 'many_time_zones' : 'one_time_zone',
      ({ offset }) => offset !== undefined,
    ),
  ];
  return { ...typed, remarks };
}

function readAll(cells: Cell[], order: DateOrder): Moments | undefined {
  const moments: Moments = [];
  for (const cell of cells) {
    const moment = typeof cell === 'string' ? readMoment(cell, order) : undefined;
    if (isFilled(cell) && !moment) return undefined;
    moments.push(moment);
  }
  return moments;
}

function toValues(moments: Moments): Pick<TypedValues, 'type' | 'values'> | undefined {
  if (!moments.some((moment) => moment?.date)) {
    return { type: 'time', values: moments.map((moment) => moment?.time ?? null) };
  }
  if (moments.some((moment) => moment && !moment.date)) return undefined;

  const inUtc = hasManyZones(moments);
  if (!inUtc && !moments.some((moment) => /[1-9]/.test(moment?.time ?? ''))) {
    return { type: 'date', values: moments.map((moment) => moment?.date ?? null) };
  }
  return { type: 'datetime', values: moments.map((moment) => (moment ? dateTime(moment, inUtc) : null)) };
}

function hasManyZones(moments: Moments): boolean {
  const first = moments.find((moment) => moment?.offset !== undefined)?.offset;
  return moments.some((moment) => (moment?.offset ?? first) !== first);
}

function dateTime({ date, time = '00:00:00', offset = 0 }: WrittenMoment, inUtc: boolean): string {
  if (!inUtc) return `${date} ${time}`;
  const shifted = new Date(Date.parse(`${date}T${time}Z`) - offset * 60_000);
  return shifted.toISOString().slice(0, -1).replace('T', ' ');
}
