import type { Grid } from '../grid/grid.js';
import { CURRENCIES, DAY_MS, Kind } from '../grid/kind.js';

/** What a cell's format says about the meaning of its number. A format that only rounds or scales says nothing. */
export interface NumberFormat {
  meaning: 'number' | 'date' | 'time' | 'duration' | 'code';
  /** For a cell that stays a number. */
  kind: number;
  /** Dates and times are rounded to this many milliseconds. */
  step: number;
  /** For a code: what is shown, with `DIGIT` for each digit. */
  pattern: string;
}

export const GENERAL: NumberFormat = { meaning: 'number', kind: Kind.Number, step: 1000, pattern: '' };

const DIGIT = '\0';
const HOUR_MS = 3_600_000;
const LAST_SERIAL = 2_958_465;
/** A time of day on a serial below this has no date behind it: it is a sum of hours, or 24:00. */
const LONGEST_HOURS_SERIAL = 366;
const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);
/** Excel counts a 29 February 1900 that never was. */
const FALSE_LEAP_DAY = 60;

/** First id, last id, and a format of the same meaning. From 27 on they are East Asian and Thai. */
const BUILT_IN: [number, number, string][] = [
  [9, 10, '0%'],
  [14, 17, 'y-m-d'],
  [18, 21, 'h:mm'],
  [22, 22, 'y-m-d'],
  [27, 31, 'y-m-d'],
  [32, 33, 'h:mm'],
  [34, 36, 'y-m-d'],
  [45, 45, 'mm:ss'],
  [46, 46, '[h]:mm'],
  [47, 47, 'mm:ss.0'],
  [50, 58, 'y-m-d'],
  [67, 68, '0%'],
  [71, 74, 'y-m-d'],
  [75, 76, 'h:mm'],
  [77, 77, 'y-m-d'],
  [78, 78, 'mm:ss'],
  [79, 79, '[h]:mm'],
  [80, 80, 'mm:ss.0'],
  [81, 81, 'y-m-d'],
];

/** In the order of `CURRENCIES`. HK$ and R$ are not the dollar that a bare sign is taken for. */
const CURRENCY_SPELLINGS = [/[¥￥]|CNY|RMB/, /(?<![A-Z])\$|US[$D]/, /€|EUR/, /[£￡]|GBP/];

const MAX_FORMAT_LENGTH = 255;
const TOKEN = /"[^"]*"|\[[^\]]*\]|[\\!_*].|General|G\/通用格式|Standard|E[+-]|./gis;

export function builtInFormat(id: number): NumberFormat {
  return parseNumberFormat(BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2] ?? '');
}

export function parseNumberFormat(format: string): NumberFormat {
  const all: string[] = format.slice(0, MAX_FORMAT_LENGTH).match(TOKEN) ?? [];
  const tokens = all.includes(';') ? all.slice(0, all.indexOf(';')) : all;
  const symbols = tokens.filter((token) => token.length === 1).join('');
  const shown = tokens.map(shownText).join('');
  const step = /s\.0/i.test(symbols) ? 1 : 1000;

  if (tokens.some((token) => /^\[(h+|m+|s+)\]$/i.test(token)))
    return { ...GENERAL, meaning: 'duration', step };
  // Letters beside digits, as in `0.0 days` or `0 USD`, are a unit that its writer did not quote.
  if (!/[0#?]/.test(symbols.replace(/s\.0+/i, 's'))) {
    if (/[yd]|e.*m|aaa/i.test(symbols)) return { ...GENERAL, meaning: 'date', step };
    if (/[hs]/i.test(symbols)) return { ...GENERAL, meaning: 'time', step };
    if (/m/i.test(symbols)) return { ...GENERAL, meaning: 'date', step };
  }
  if (symbols.includes('%')) return { ...GENERAL, kind: Kind.Percent };
  const currency = CURRENCIES.findIndex((_, index) => CURRENCY_SPELLINGS[index]?.test(shown));
  if (currency >= 0) return { ...GENERAL, kind: Kind.Currency + currency };
  const isCode = !/[#?.,]/.test(symbols) && isCodePattern(shown.trim());
  return isCode ? { ...GENERAL, meaning: 'code', pattern: shown.trim() } : GENERAL;
}

function shownText(token: string): string {
  if (token === '0') return DIGIT;
  if (token.startsWith('"')) return token.slice(1, -1);
  if (token.startsWith('[')) return /^\[\$([^-\]]*)/.exec(token)?.[1] ?? '';
  if (/^[\\!]./s.test(token)) return token.slice(1);
  return token.length === 1 ? token : '';
}

/** `00000`, `"No."0000` and `000-0000` pad a code. `00"kg"` is an amount, and `00"."00` scales one. */
function isCodePattern(pattern: string): boolean {
  const body = pattern.slice(Math.max(0, pattern.indexOf(DIGIT)));
  const hasUnit = body.split(DIGIT).filter(Boolean).length === 1 && !body.endsWith(DIGIT);
  return body.startsWith(DIGIT + DIGIT) && !hasUnit && !/[.,]/.test(body);
}

/** Puts a workbook's numbers into a grid as what their formats make of them. */
export class FormattedCells {
  constructor(
    private readonly grid: Grid,
    private readonly date1904: boolean,
  ) {}

  set(row: number, column: number, value: number, format: NumberFormat): void {
    const { meaning } = format;
    if (meaning === 'number') this.grid.set(row, column, format.kind, value);
    else if (meaning === 'code') this.setCode(row, column, value, format.pattern);
    else if (Math.abs(value) > LAST_SERIAL) this.grid.set(row, column, Kind.Number, value);
    else this.setSerial(row, column, value, format);
  }

  /** A moment that was saved as ISO text. `ms` counts from 1970. */
  setMoment(row: number, column: number, ms: number, format: NumberFormat): void {
    // Times of day and durations are saved as moments just after the epoch.
    const serial = (ms - (this.date1904 ? EPOCH_1904 : EPOCH_1900)) / DAY_MS;
    const isHours = serial >= 0 && isCountOfHours(serial, format);
    if (isHours) this.setSerial(row, column, serial, format);
    else this.setDate(row, column, Math.round(ms / format.step) * format.step);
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
