import { DAY_MS, Kind } from '../grid/kind.js';
import { type ColumnCells, Misfits, oncePerText } from './column-cells.js';
import { type DateOrder, readMoment, type WrittenMoment } from './date-text.js';
import { type Remark, remarkOn } from './remarks.js';
import type { Attempt } from './typed-column.js';

type Form = 'date' | 'datetime' | 'time';

export interface DateOptions {
  /** Set by the user. Otherwise the values decide. */
  form?: Form;
  order?: DateOrder;
}

const DAY_MICROS = DAY_MS * 1000;
const YEAR_LAST = /^(?:[a-z]+,? )?\d\d?([-/.])\d/i;
// Excel's day numbers from 1950 to 2100. A smaller or larger number is no likely date.
const SERIALS = { first: 18_264, last: 73_050, of1970: 25_569 };

/** A column of dates, of times, or of dates with times. One date such as 31/01 settles the order for all. */
export function dateColumn(cells: ColumnCells, { form, order }: DateOptions): Attempt {
  if (order) return new DateReading(cells, order).attempt(form);

  const yearLast = firstYearLast(cells);
  // Those who write dates with points put the day first.
  const usesPoints = YEAR_LAST.exec(yearLast ?? '')?.[1] === '.';
  const likelyOrder = usesPoints ? 'day_first' : 'month_first';
  const likely = new DateReading(cells, likelyOrder);
  if (yearLast === undefined) return likely.attempt(form);

  const other = new DateReading(cells, usesPoints ? 'month_first' : 'day_first');
  if (other.fitting !== likely.fitting)
    return (other.fitting > likely.fitting ? other : likely).attempt(form);
  const differsAt = likely.micros.findIndex((value, at) => !Object.is(value, other.micros[at]));
  return likely.attempt(form, remarkOn(likelyOrder, differsAt < 0 ? undefined : cells.text(differsAt)));
}

function firstYearLast(cells: ColumnCells): string | undefined {
  const isYearLast = oncePerText(cells.texts, (text) => YEAR_LAST.test(text));
  for (let at = cells.kinds.indexOf(Kind.Text); at >= 0; at = cells.kinds.indexOf(Kind.Text, at + 1)) {
    if (isYearLast(cells.values[at]!)) return cells.text(at);
  }
  return undefined;
}

/** 20250301, or Excel's number of a day. */
export function momentOfNumber(value: number): number | undefined {
  if (value >= SERIALS.first && value <= SERIALS.last)
    return Math.round((value - SERIALS.of1970) * 86_400) * 1e6;
  const [, year, month, day, hour = '00', minute = '00', second = '00'] =
    /^((?:19|20)\d\d)(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d))?$/.exec(String(value)) ?? [];
  const moment = year
    ? readMoment(`${year}-${month}-${day} ${hour}:${minute}:${second}`, 'day_first')
    : undefined;
  return moment && microsOf(moment);
}

function microsOf({ date, time = '0:0:0' }: WrittenMoment): number {
  const [hours = 0, minutes = 0, seconds = 0] = time.split(':').map(Number);
  return (date ? Date.parse(date) * 1000 : 0) + Math.round((hours * 3600 + minutes * 60 + seconds) * 1e6);
}

class DateReading {
  readonly micros: Float64Array;
  fitting = 0;
  private readonly misfits = new Misfits();
  /** The places of cells that hold only a time of day. */
  private readonly bareTimes: number[] = [];
  private readonly zones = new Map<number, number>();
  private readonly seen: Partial<Record<'shortYear' | 'zone' | 'number', string>> = {};

  constructor(
    private readonly cells: ColumnCells,
    order: DateOrder,
  ) {
    const { kinds, values } = cells;
    const micros = (this.micros = new Float64Array(cells.length).fill(NaN));
    const readText = oncePerText(cells.texts, (text) => {
      const moment = readMoment(text, order);
      return moment ? { ...moment, micros: microsOf(moment) } : null;
    });

    for (let at = 0; at < kinds.length; at++) {
      const kind = kinds[at]!;
      if (kind === Kind.Empty) continue;
      const written = kind === Kind.Text && readText(values[at]!);
      if (written) micros[at] = this.noteWritten(at, written);
      else if (kind === Kind.Text) micros[at] = this.noteNumber(at, Number(cells.text(at)));
      else if (kind >= Kind.Number) micros[at] = this.noteNumber(at, values[at]!);
      else if (kind >= Kind.Date) micros[at] = values[at]! * 1000;
      if (kind === Kind.Time) this.bareTimes.push(at);

      if (Number.isNaN(micros[at])) this.misfits.add(cells.text(at), kind);
      else this.fitting++;
    }
  }

  attempt(wanted: Form | undefined, orderRemarks: Remark[] = []): Attempt {
    const { micros, seen, misfits } = this;
    const inUtc = new Set(this.zones.values()).size > 1;
    if (inUtc) for (const [at, minutes] of this.zones) micros[at]! -= minutes * 6e7;

    const isClock = wanted ? wanted === 'time' : this.bareTimes.length === this.fitting;
    if (!isClock) this.dropBareTimes();
    const form = isClock ? 'time' : (wanted ?? (micros.some(hasTimeOfDay) ? 'datetime' : 'date'));
    if (form !== 'datetime') {
      for (let at = 0; at < micros.length; at++) {
        const day = Math.floor(micros[at]! / DAY_MICROS);
        micros[at] = form === 'date' ? day : micros[at]! - day * DAY_MICROS;
      }
    }
    const remarks = [
      ...orderRemarks,
      ...remarkOn('numbers_as_dates', seen.number),
      ...remarkOn('short_years', seen.shortYear),
      ...remarkOn(inUtc ? 'many_time_zones' : 'one_time_zone', seen.zone),
    ];
    return { values: { form, numbers: micros }, remarks, fitting: this.fitting, misfits };
  }

  private noteWritten(at: number, moment: WrittenMoment & { micros: number }): number {
    if (!moment.date) this.bareTimes.push(at);
    if (moment.shortYear) this.seen.shortYear ??= this.cells.text(at);
    if (moment.offset !== undefined) {
      this.seen.zone ??= this.cells.text(at);
      this.zones.set(at, moment.offset);
    }
    return moment.micros;
  }

  private noteNumber(at: number, value: number): number {
    const micros = momentOfNumber(value);
    if (micros !== undefined) this.seen.number ??= this.cells.text(at);
    return micros ?? NaN;
  }

  private dropBareTimes(): void {
    for (const at of this.bareTimes) {
      this.micros[at] = NaN;
      this.fitting--;
      this.misfits.add(this.cells.text(at), Kind.Time);
    }
  }
}

const hasTimeOfDay = (micros: number): boolean => Math.floor(micros / DAY_MICROS) * DAY_MICROS < micros;
