import { type DecimalMark, readNumber, type WrittenNumber } from './number-text.js';

/** One group of digits. Those of an exponent or of `m2` would not be part of the value. */
const ONE_NUMBER = /^\P{N}*\d[\d,.'’\s]*\P{N}*$/u;
/** Few enough for a float to hold them exactly, with the sign and the point making at most 15 characters. */
const MAX_DIGITS = 13;

/** How the digits make a number, for a shape such as `(1,111.11)`, `11,1 %` or `1.1万`. */
export class NumberShape {
  uses = 0;

  private constructor(
    readonly decimals: number,
    private readonly multiplier: number,
    private readonly divisor: number,
  ) {}

  /** `digitsOf` gives a number as its column stores it. */
  static of(
    shape: string,
    mark: DecimalMark,
    digitsOf: (number: WrittenNumber) => string,
  ): NumberShape | undefined {
    const number = ONE_NUMBER.test(shape) && readNumber(shape, mark);
    const written = shape.replace(/\D/g, '');
    if (!number || Number(written) === 0) return undefined;

    const digits = digitsOf(number);
    const ratio = Number(digits) / Number(written);
    const power = Math.round(Math.log10(Math.abs(ratio)));
    if (Math.max(written.length + Math.max(0, power), 1 - power) > MAX_DIGITS) return undefined;
    const [multiplier, divisor] = [power, -power].map((exponent) => Number(`1e${Math.max(0, exponent)}`));
    return new NumberShape(digits.split('.')[1]?.length ?? 0, Math.sign(ratio) * multiplier!, divisor!);
  }

  value(digits: number): number {
    return (digits * this.multiplier) / this.divisor;
  }
}
