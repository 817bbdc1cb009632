import { dayNumber } from '../grid/calendar.js';
import { DAY_MS, Kind } from '../grid/kind.js';
import { type ColumnCells, Misfits, oncePerText } from './column-cells.js';
import { DateShape } from './date-shapes.js';
import { type DateOrder, readMoment, type WrittenMoment } from './date-text.js';
import { type Remark, remarkOn } from './remarks.js';
import { TextShapes } from './text-shapes.js';
import type { Attempt } from './typed-column.js';

type Form = 'date' | 'datetime' | 'time';

export interface DateOptions {
  /** Set by the user. Otherwise the values decide. */
  form?: Form;
  order?: DateOrder;
}

const SAMPLE_CELLS = 200;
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
  if (yearLast === undefined) return new DateReading(cells, likelyOrder).attempt(form);

  // If a sample shows the order and every cell bears it out, the other order need not be tried.
  const shown = orderShownBy(cells.sample(SAMPLE_CELLS));
  const settled = shown && new DateReading(cells, shown);
  if (settled && settled.misfits.strays.count === 0) return settled.attempt(form);

  const readAs = (order: DateOrder): DateReading =>
    order === shown ? settled! : new DateReading(cells, order);
  const likely = readAs(likelyOrder);
  const other = readAs(usesPoints ? 'month_first' : 'day_first');
  if (other.fitting !== likely.fitting)
    return (other.fitting > likely.fitting ? other : likely).attempt(form);
  const differsAt = likely.micros.findIndex((value, at) => !Object.is(value, other.micros[at]));
  return likely.attempt(form, remarkOn(likelyOrder, differsAt < 0 ? undefined : cells.text(differsAt)));
}

function orderShownBy(sample: string[]): DateOrder | undefined {
  const needs = (order: DateOrder, other: DateOrder): DateOrder | undefined =>
    sample.some((text) => readMoment(text, order) && !readMoment(text, other)) ? order : undefined;
  return needs('day_first', 'month_first') ?? needs('month_first', 'day_first');
}

function firstYearLast(cells: ColumnCells): string | undefined {
  const shapes = new TextShapes(cells.texts, (shape) => YEAR_LAST.test(shape));
  for (let at = cells.kinds.indexOf(Kind.Text); at >= 0; at = cells.kinds.indexOf(Kind.Text, at + 1)) {
    if (shapes.ruleOf(cells.values[at]!) ?? YEAR_LAST.test(cells.text(at))) return cells.text(at);
  }
  return undefined;
}

/** 20250301, 20250301093000, or Excel's number of a day. */
export function momentOfNumber(value: number): number | undefined {
  if (value >= SERIALS.first && value <= SERIALS.last)
    return Math.round((value - SERIALS.of1970) * 86_400) * 1e6;
  if (!Number.isInteger(value)) return undefined;
  const [date, clock] = value < 1e8 ? [value, 0] : [Math.floor(value / 1e6), value % 1e6];
  const [year, month, day] = inPairs(date);
  const [hours, minutes, seconds] = inPairs(clock);
  if (year < 1900 || year > 2099 || hours > 23 || minutes > 59 || seconds > 59) return undefined;
  const micros = dayNumber(year, month, day) * DAY_MICROS + ((hours * 60 + minutes) * 60 + seconds) * 1e6;
  return Number.isNaN(micros) ? undefined : micros;
}

/** 20250301 as 2025, 3 and 1. */
function inPairs(digits: number): [number, number, number] {
  return [Math.floor(digits / 1e4), Math.floor(digits / 100) % 100, digits % 100];
}

function microsOf({ date, time = '0:0:0' }: WrittenMoment): number {
  const [hours = 0, minutes = 0, seconds = 0] = time.split(':').map(Number);
  return (date ? Date.parse(date) * 1000 : 0) + Math.round((hours * 3600 + minutes * 60 + seconds) * 1e6);
}

class DateReading {
  readonly micros: Float64Array;
  fitting = 0;
  readonly misfits = new Misfits();
  /** The places of cells that hold only a time of day. */
  private readonly bareTimes: number[] = [];
  private readonly zones = new Map<number, number>();
  private readonly seen: Partial<Record<'shortYear' | 'zone' | 'number', string>> = {};
  private readonly shapes: TextShapes<DateShape>;
  private readonly readText: (id: number) => (WrittenMoment & { micros: number }) | null;

  constructor(
    private readonly cells: ColumnCells,
    order: DateOrder,
  ) {
    this.micros = new Float64Array(cells.length).fill(NaN);
    this.shapes = new TextShapes(cells.texts, (shape) => DateShape.of(shape, order));
    this.readText = oncePerText(cells.texts, (text) => {
      const moment = readMoment(text, order);
      return moment ? { ...moment, micros: microsOf(moment) } : null;
    });
    this.readCells(cells.kinds, cells.values, this.micros);
  }

  attempt(wanted: Form | undefined, orderRemarks: Remark[] = []): Attempt {
    const { micros, seen, misfits } = this;
    const inUtc = new Set(this.zones.values()).size > 1;
    if (inUtc) for (const [at, minutes] of this.zones) micros[at]! -= minutes * 6e7;

    const isClock = wanted ? wanted === 'time' : this.bareTimes.length === this.fitting;
    if (!isClock) this.dropBareTimes();
    const form = isClock ? 'time' : (wanted ?? (hasTimesOfDay(micros) ? 'datetime' : 'date'));
    if (form !== 'datetime') keepPart(micros, form);
    const remarks = [
      ...orderRemarks,
      ...remarkOn('numbers_as_dates', seen.number),
      ...remarkOn('short_years', seen.shortYear),
      ...remarkOn(inUtc ? 'many_time_zones' : 'one_time_zone', seen.zone),
    ];
    return { values: { form, numbers: micros }, remarks, fitting: this.fitting, misfits };
  }

  private readCells(kinds: Uint8Array, values: Float64Array, micros: Float64Array): void {
    for (let at = 0; at < kinds.length; at++) {
      const kind = kinds[at]!;
      if (kind === Kind.Empty) continue;
      if (kind === Kind.Text) micros[at] = this.ofText(at, values[at]!);
      else if (kind >= Kind.Number) micros[at] = this.noteNumber(at, values[at]!);
      else if (kind >= Kind.Date) micros[at] = values[at]! * 1000;
      if (kind === Kind.Time) this.bareTimes.push(at);

      if (Number.isNaN(micros[at])) this.misfits.add(this.cells.text(at), kind);
      else this.fitting++;
    }
  }

  private ofText(at: number, id: number): number {
    const shape = this.shapes.ruleOf(id);
    const micros = shape ? shape.micros(this.shapes.runs) : NaN;
    if (shape && !Number.isNaN(micros)) return this.noteWritten(at, shape.example, micros);
    const written = this.readText(id);
    if (written) return this.noteWritten(at, written, written.micros);
    return this.noteNumber(at, Number(this.cells.text(at)));
  }

  private noteWritten(at: number, moment: WrittenMoment, micros: number): number {
    if (!moment.date) this.bareTimes.push(at);
    if (moment.shortYear) this.seen.shortYear ??= this.cells.text(at);
    if (moment.offset !== undefined) {
      this.seen.zone ??= this.cells.text(at);
      this.zones.set(at, moment.offset);
    }
    return micros;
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

function hasTimesOfDay(micros: Float64Array): boolean {
  for (let at = 0; at < micros.length; at++) {
    if (Math.floor(micros[at]! / DAY_MICROS) * DAY_MICROS < micros[at]!) return true;
  }
  return false;
}

/** Leaves the day's number, or the time of day. */
function keepPart(micros: Float64Array, part: 'date' | 'time'): void {
  for (let at = 0; at < micros.length; at++) {
    const day = Math.floor(micros[at]! / DAY_MICROS);
    micros[at] = part === 'date' ? day : micros[at]! - day * DAY_MICROS;
  }
}
