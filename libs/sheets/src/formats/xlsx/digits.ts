const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const LOWER_CASE = 0x20;
const LETTER_A = 0x61;

/** Up to this many digits and their power of ten are both exact, so one division rounds correctly. */
const EXACT_DIGITS = 15;
/** Excel writes up to 17 digits, as in 0.28999999999999998. */
const LONGEST = { value: 1e17, decimals: 18 };
const POWERS_OF_TEN = Float64Array.from({ length: LONGEST.decimals + 1 }, (_, power) => Number(`1e${power}`));

/** A plain number such as `-12.5`, exactly as `Number` reads it, or NaN for anything else. */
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
  if (digits <= 0) return NaN;
  const decimals = point < 0 ? 0 : end - point - 1;
  if (digits > EXACT_DIGITS) {
    if (decimals < 2 || decimals > LONGEST.decimals || value >= LONGEST.value) return NaN;
    value = longFraction(bytes, first, end, POWERS_OF_TEN[decimals]!);
  } else if (decimals > 0) {
    value /= POWERS_OF_TEN[decimals]!;
  }
  return first > start ? 0 - value : value;
}

/** Divides digits that a float cannot hold, and then corrects the quotient by what each step rounded off. */
function longFraction(bytes: Buffer, start: number, end: number, divisor: number): number {
  const hundreds = wholeNumber(bytes, start, end - 2);
  const rest = wholeNumber(bytes, end - 2, end);
  const dividend = hundreds * 100;
  const quotient = (dividend + rest) / divisor;
  const remainder =
    dividend - quotient * divisor + (rest + productError(hundreds, 100)) - productError(quotient, divisor);
  return quotient + remainder / divisor;
}

/** What `a * b` loses by rounding, found by Dekker's method: halves of 26 bits multiply exactly. */
function productError(a: number, b: number): number {
  const highA = highHalf(a);
  const highB = highHalf(b);
  return highA * highB - a * b + highA * (b - highB) + (a - highA) * highB + (a - highA) * (b - highB);
}

function highHalf(value: number): number {
  const shifted = value * (2 ** 27 + 1);
  return shifted - (shifted - value);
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
