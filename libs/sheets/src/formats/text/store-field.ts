import { dayNumber } from '../../grid/calendar.js';
import type { Grid } from '../../grid/grid.js';
import { DAY_MS, Kind } from '../../grid/kind.js';
import { mayNeedTrimming, skipSpaces, skipSpacesBack } from '../../grid/spaces.js';
import { EQUALS, QUOTE } from './field-scanner.js';

const SPACE = 0x20;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
const COLON = 0x3a;

/** A double holds any 15 digits exactly. */
const MAX_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: MAX_DIGITS }, (_, power) => Number(`1e${power}`));

const DATE_LENGTH = 'YYYY-MM-DD'.length;
const DATE_TIME_LENGTH = 'YYYY-MM-DD HH:MM:SS'.length;

/** Puts the UTF-8 from `from` up to `to` into a cell, so that `grid.text` gives it back, trimmed. */
export function storeField(
  grid: Grid,
  row: number,
  column: number,
  bytes: Buffer,
  from: number,
  to: number,
): void {
  if (from === to) return;
  let start = from;
  let end = to;
  if (mayNeedTrimming(bytes, from, to)) {
    start = skipSpaces(bytes, from, to);
    if (start === to) return;
    end = skipSpacesBack(bytes, to);
    if (end - start < to - from) grid.book.wasTrimmed = true;
  }

  const first = bytes[start]!;
  if (first >= MINUS && first <= NINE) {
    const length = end - start;
    const mayBeDate = (length === DATE_LENGTH || length === DATE_TIME_LENGTH) && bytes[start + 4] === MINUS;
    if (mayBeDate && storeMoment(grid, row, column, bytes, start, end)) return;
    if (storeNumber(grid, row, column, bytes, start, end)) return;
  } else if (first === EQUALS && isFormulaText(bytes, start, end)) {
    return storeText(grid, row, column, bytes, start + 2, end - 1);
  }
  grid.set(row, column, Kind.Text, grid.texts.addBytes(bytes, start, end));
}

/** Exports write `="007"` to stop Excel from dropping the zeros. */
function isFormulaText(bytes: Buffer, start: number, end: number): boolean {
  if (end - start < 3 || bytes[start + 1] !== QUOTE) return false;
  let closing = start + 2;
  while (closing < end && bytes[closing] !== QUOTE) closing++;
  return closing === end - 1;
}

function storeText(grid: Grid, row: number, column: number, bytes: Buffer, from: number, to: number): void {
  const start = skipSpaces(bytes, from, to);
  if (start === to) return;
  const end = skipSpacesBack(bytes, to);
  if (end - start < to - from) grid.book.wasTrimmed = true;
  grid.set(row, column, Kind.Text, grid.texts.addBytes(bytes, start, end));
}

function storeNumber(
  grid: Grid,
  row: number,
  column: number,
  bytes: Buffer,
  start: number,
  end: number,
): boolean {
  const isNegative = bytes[start] === MINUS;
  const first = isNegative ? start + 1 : start;
  let digits = 0;
  let point = end;
  for (let at = first; at < end; at++) {
    const byte = bytes[at]!;
    if (byte >= ZERO && byte <= NINE) digits = digits * 10 + (byte - ZERO);
    else if (byte === POINT && point === end && at + 1 < end) point = at;
    else return false;
  }

  const whole = point - first;
  const decimals = point === end ? 0 : end - point - 1;
  if (whole === 0 || whole + decimals > MAX_DIGITS) return false;
  // `toFixed` would give back neither a leading zero nor the sign of -0.
  if ((whole > 1 && bytes[first] === ZERO) || (isNegative && digits === 0)) return false;
  grid.set(row, column, Kind.Digits + decimals, (isNegative ? -digits : digits) / POWERS_OF_TEN[decimals]!);
  return true;
}

function storeMoment(
  grid: Grid,
  row: number,
  column: number,
  bytes: Buffer,
  start: number,
  end: number,
): boolean {
  const length = end - start;
  if (bytes[start + 7] !== MINUS) return false;
  const ms = dayAt(bytes, start) * DAY_MS + (length === DATE_LENGTH ? 0 : timeAt(bytes, start + DATE_LENGTH));
  if (Number.isNaN(ms)) return false;
  grid.set(row, column, length === DATE_LENGTH ? Kind.Date : Kind.DateTime, ms);
  return true;
}

/** `YYYY-MM-DD` as days since 1970, or NaN. */
function dayAt(bytes: Buffer, at: number): number {
  const year = twoDigits(bytes, at) * 100 + twoDigits(bytes, at + 2);
  return dayNumber(year, twoDigits(bytes, at + 5), twoDigits(bytes, at + 8));
}

/** A space and `HH:MM:SS` as milliseconds since midnight, or NaN. */
function timeAt(bytes: Buffer, at: number): number {
  if (bytes[at] !== SPACE || bytes[at + 3] !== COLON || bytes[at + 6] !== COLON) return NaN;
  const hours = twoDigits(bytes, at + 1);
  const minutes = twoDigits(bytes, at + 4);
  const seconds = twoDigits(bytes, at + 7);
  return hours < 24 && minutes < 60 && seconds < 60 ? ((hours * 60 + minutes) * 60 + seconds) * 1000 : NaN;
}

function twoDigits(bytes: Buffer, at: number): number {
  const tens = bytes[at]! - ZERO;
  const ones = bytes[at + 1]! - ZERO;
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? tens * 10 + ones : NaN;
}
