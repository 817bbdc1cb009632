const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const LOWER_CASE = 0x20;
const LETTER_A = 0x61;

/** Up to this many digits and their power of ten are both exact, so one division rounds correctly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

/** A short plain number such as `-12.5`, or NaN for anything else. */
export function shortNumber(bytes: Buffer, start: number, end: number): number {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let value = 0;
  let point = -1;
  for (let at = first; at < end; at++) {
    const digit = bytes[at]! - ZERO;
    if (digit >= 0 && digit <= 9) value = value * 10 + digit;
    else if (bytes[at] === POINT && point < 0) point = at;
    else return NaN;
  }
  const digits = end - first - (point < 0 ? 0 : 1);
  if (digits <= 0 || digits > EXACT_DIGITS) return NaN;
  if (point >= 0) value /= POWERS_OF_TEN[end - point - 1]!;
  return first > start ? 0 - value : value;
}

/** The number that the digits of `12` or `AB12` spell, or 0. */
export function wholeNumber(bytes: Buffer, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) {
    const digit = bytes[at]! - ZERO;
    if (digit >= 0 && digit <= 9) value = value * 10 + digit;
  }
  return value;
}

/** The column that the letters of `AB12` spell, counted from one, or 0. */
export function columnNumber(bytes: Buffer, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) {
    const letter = (bytes[at]! | LOWER_CASE) - LETTER_A;
    if (letter >= 0 && letter < 26) value = value * 26 + letter + 1;
  }
  return value;
}
