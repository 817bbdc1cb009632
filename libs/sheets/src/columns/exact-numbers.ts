import { digitsOf, shiftPoint } from './number-text.js';
import type { Values } from './typed-column.js';

// Past this many decimals, a value was measured or divided rather than counted.
const MAX_SCALE = 8;
// A float holds every whole number of this size, with room to spare for rounding.
const MAX_NARROW = 1e15;
// A sum has 38 digits, and needs room to grow.
const MAX_WIDE = 1e30;

// Noise has many digits: a few decimals that were meant, a run of zeros or nines, and a stray end.
const NOISE = { digits: 12, scale: 6, gap: 4, relative: 1e-15, absolute: 1e-10 };

/** Collects a column's numbers, and finds the fewest decimals that hold them all exactly. */
export class ExactNumbers {
  /** A value that lost its floating-point noise. */
  private noisy: string | undefined;
  private readonly numbers: Float64Array;
  /** The digits of values that a float does not hold exactly, by their place. */
  private readonly long = new Map<number, string>();
  private scale = 0;
  private factor = 1;
  private isMeasured = false;

  constructor(length: number) {
    this.numbers = new Float64Array(length).fill(NaN);
  }

  /** `decimals` is how many were written, so that a column of 1.50 and 2.00 keeps two. */
  add(at: number, value: number, decimals = 0): void {
    this.numbers[at] = value;
    if (this.isMeasured) return;
    if (decimals > this.scale && decimals <= MAX_SCALE) this.widen(decimals);

    const rounded = Math.round(value * this.factor) / this.factor;
    if (rounded === value) return;
    const isLastBitOff =
      this.scale <= NOISE.scale && Math.abs(rounded - value) <= Math.abs(value) * Number.EPSILON;
    if (isLastBitOff && Math.abs(value) < 1e9) this.noisy ??= digitsOf(value);
    else this.fit(digitsOf(value));
  }

  addDigits(at: number, digits: string): void {
    if (digits.length <= 15) return this.add(at, Number(digits), scaleOf(digits));
    this.numbers[at] = Number(digits);
    const meant = !this.isMeasured && this.fit(digits);
    if (meant) this.long.set(at, meant);
  }

  /** Noise is rounded away only if that makes the whole column exact, so measured values keep all their digits. */
  finish(): { values: Values; noisy?: string } {
    const { numbers, scale, factor, noisy } = this;
    const largest = largestSize(numbers);

    if (this.isMeasured || largest * factor >= MAX_WIDE) return { values: { form: 'float', numbers } };
    if (largest * factor >= MAX_NARROW)
      return { values: { form: 'wide', bigints: this.asBigints(), scale }, noisy };
    scaleToWhole(numbers, factor);
    return { values: { form: 'decimal', numbers, scale }, noisy };
  }

  private fit(digits: string): string | undefined {
    const meant = meantValue(digits);
    if (meant === undefined) this.isMeasured = true;
    else if (scaleOf(meant) > this.scale) this.widen(scaleOf(meant));
    if (Number(meant) !== Number(digits)) this.noisy ??= digits;
    return meant;
  }

  private widen(scale: number): void {
    this.scale = scale;
    this.factor = 10 ** scale;
  }

  private asBigints(): (bigint | null)[] {
    return Array.from(this.numbers, (value, at) => {
      if (Number.isNaN(value)) return null;
      const digits = this.long.get(at) ?? meantValue(digitsOf(value)) ?? value.toFixed(this.scale);
      const [whole = '', rest = ''] = shiftPoint(digits, this.scale).split('.');
      return BigInt(whole) + (rest >= '5' ? BigInt(Math.sign(value)) : 0n);
    });
  }
}

function largestSize(numbers: Float64Array): number {
  let largest = 0;
  for (let at = 0; at < numbers.length; at++)
    if (Math.abs(numbers[at]!) > largest) largest = Math.abs(numbers[at]!);
  return largest;
}

function scaleToWhole(numbers: Float64Array, factor: number): void {
  // Adding zero turns -0 into 0.
  for (let at = 0; at < numbers.length; at++) numbers[at] = Math.round(numbers[at]! * factor) + 0;
}

/** The short decimal that a long one stands for: 0.3 for 0.30000000000000004, but none for 0.0000000012. */
function meantValue(digits: string): string | undefined {
  if (!isOverlong(digits)) return digits;
  const trimmed = digits.replace(/\.?0+$/, '');
  if (!isOverlong(trimmed)) return trimmed;

  const value = Number(digits);
  const significant = trimmed.replace(/^[-0.]+|\./g, '').length;
  const tolerance = Math.max(NOISE.absolute, Math.abs(value) * NOISE.relative);
  const longest = Math.min(NOISE.scale, scaleOf(trimmed) - NOISE.gap);
  for (let scale = 0; significant >= NOISE.digits && scale <= longest; scale++) {
    const short = Number(value.toFixed(scale));
    if (Math.abs(value - short) <= tolerance) return digitsOf(short);
  }
  return scaleOf(trimmed) <= MAX_SCALE ? trimmed : undefined;
}

function isOverlong(digits: string): boolean {
  const scale = scaleOf(digits);
  return scale > MAX_SCALE || (scale > 4 && digits.length > 16);
}

function scaleOf(digits: string): number {
  const point = digits.indexOf('.');
  return point < 0 ? 0 : digits.length - point - 1;
}
