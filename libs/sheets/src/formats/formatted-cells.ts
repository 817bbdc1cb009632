import { columnLetters } from '../grid/area.js';
import type { Grid } from '../grid/grid.js';
import { DAY_MS, Kind } from '../grid/kind.js';
import { examples, note } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';
import { DIGIT, type NumberFormat } from './number-format.js';

const HOUR_MS = 3_600_000;
const LAST_SERIAL = 2_958_465;
/** A time of day on a serial below this has no date behind it: it is a sum of hours, or 24:00. */
const LONGEST_HOURS_SERIAL = 366;
const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);
/** Excel counts a 29 February 1900 that never was. */
const FALSE_LEAP_DAY = 60;
/** Writers put Z after the clock on the wall. A time with a real offset stays text, for its column to settle. */
const ISO_MOMENT = /^(\d{4}-\d\d-\d\d)?[T ]?(\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?(?:Z|[+-]00:00)?$/;

/** Puts a workbook's numbers into a grid as what their formats make of them. */
export class FormattedCells {
  private readonly scaledColumns = new Set<number>();

  constructor(
    private readonly grid: Grid,
    private readonly date1904: boolean,
  ) {}

  set(row: number, column: number, value: number, format: NumberFormat): void {
    const { meaning } = format;
    if (meaning === 'number') this.grid.set(row, column, format.kind, value);
    else if (meaning === 'code') this.setCode(row, column, value, format.pattern);
    else if (meaning === 'scaled') this.setScaled(row, column, value, format.kind);
    else if (Math.abs(value) > LAST_SERIAL) this.grid.set(row, column, Kind.Number, value);
    else this.setSerial(row, column, value, format);
  }

  /** A date or time that was saved as ISO text. Any other text stays as it is. */
  setIso(row: number, column: number, text: string, format: NumberFormat): void {
    const [, date, time] = ISO_MOMENT.exec(text) ?? [];
    const ms = Date.parse(`${date ?? '1970-01-01'}T${time ?? '00:00'}Z`);
    // `Date.parse` takes 30 February for a day in March.
    const isReal = date ? new Date(date).getUTCDate() === Number(date.slice(-2)) : Boolean(time);
    if (!isReal || Number.isNaN(ms)) return this.grid.setText(row, column, text);

    // Times of day and durations are saved as moments just after the epoch.
    const serial = date ? this.serialOf(ms) : ms / DAY_MS;
    const isTimeOfDay = serial >= 0 && serial < 1 && (!date || !this.date1904);
    if (isTimeOfDay) this.setSerial(row, column, serial, { ...format, meaning: 'time' });
    else if (serial >= 0 && isCountOfHours(serial, format)) this.setSerial(row, column, serial, format);
    else this.setDate(row, column, Math.round(ms / format.step) * format.step);
  }

  /** The header may give the unit of what is shown, such as 万元, which is not the unit of what is saved. */
  notes(): ReadingNote[] {
    if (this.scaledColumns.size === 0) return [];
    const list = examples(this.scaledColumns, columnLetters);
    const en = `The sheet shows the numbers in these columns scaled down, as in thousands or 万: ${list}. They are read in full, so a unit in the header may not apply.`;
    const zh = `以下各列在工作表中按千、万等缩小显示：${list}。读取的是完整的原值，表头中的单位可能不适用。`;
    return [note('scaled_format', en, zh)];
  }

  /** Excel counts its first two months from 31 December 1899, and other writers from the day before. */
  private serialOf(ms: number): number {
    if (this.date1904 && ms >= EPOCH_1904) return (ms - EPOCH_1904) / DAY_MS;
    const days = (ms - EPOCH_1900) / DAY_MS;
    return days >= 1 && days <= FALSE_LEAP_DAY ? days - 1 : days;
  }

  private setScaled(row: number, column: number, value: number, kind: number): void {
    this.scaledColumns.add(column);
    this.grid.set(row, column, kind, value);
  }

  private setDate(row: number, column: number, ms: number): void {
    this.grid.set(row, column, Number.isInteger(ms / DAY_MS) ? Kind.Date : Kind.DateTime, ms);
  }

  private setSerial(row: number, column: number, serial: number, format: NumberFormat): void {
    const ms = Math.round((serial * DAY_MS) / format.step) * format.step;
    const isHours = isCountOfHours(serial, format);
    if (isHours && (ms < 0 || ms >= DAY_MS)) this.grid.setText(row, column, durationText(ms));
    else if (ms < 0) this.grid.set(row, column, Kind.Number, serial);
    else if (ms < DAY_MS && (isHours || !this.date1904)) this.grid.set(row, column, Kind.Time, ms);
    else if (this.date1904) this.setDate(row, column, EPOCH_1904 + ms);
    else this.setDate(row, column, EPOCH_1900 + ms + (serial < FALSE_LEAP_DAY ? DAY_MS : 0));
  }

  private setCode(row: number, column: number, value: number, pattern: string): void {
    if (value < 0 || !Number.isSafeInteger(value)) return this.grid.set(row, column, Kind.Number, value);
    const digits = String(value);
    const first = pattern.indexOf(DIGIT);
    let [text, left] = ['', digits.length];
    for (let at = pattern.length - 1; at >= first; at--) {
      text = (pattern[at] !== DIGIT ? pattern[at] : left > 0 ? digits[--left] : '0') + text;
    }
    this.grid.setText(row, column, pattern.slice(0, first) + digits.slice(0, left) + text);
  }
}

function isCountOfHours(serial: number, { meaning }: NumberFormat): boolean {
  return meaning === 'duration' || (meaning === 'time' && serial < LONGEST_HOURS_SERIAL);
}

function durationText(ms: number): string {
  const length = Math.abs(ms);
  const hours = String(Math.floor(length / HOUR_MS)).padStart(2, '0');
  const rest = new Date(length).toISOString().slice(13, length % 1000 ? 23 : 19);
  return `${ms < 0 ? '-' : ''}${hours}${rest}`;
}
