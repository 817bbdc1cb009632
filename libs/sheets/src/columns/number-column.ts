import { type Cell, isFilled } from '../grid.js';
import { type DecimalMark, otherMark, readNumber } from './number-text.js';
import { remarkOn } from './remarks.js';
import type { NumberShape, TypedValues } from './typed-column.js';

// Past this many decimals, a value was measured or divided rather than counted.
const MAX_SCALE = 8;
// A sum has 38 digits, and needs room to grow.
const MAX_DIGITS = 30;

// Noise has many digits: a few decimals that were meant, a run of zeros or nines, and a stray end.
const NOISE_DIGITS = 12;
const NOISE_SCALE = 6;
const NOISE_GAP = 4;

export function numberColumn(cells: Cell[], usualMark: DecimalMark): TypedValues | undefined {
  return readColumn(cells, usualMark) ?? readColumn(cells, otherMark(usualMark));
}

function readColumn(cells: Cell[], mark: DecimalMark): TypedValues | undefined {
  const values: (string | null)[] = [];
  let unit: string | undefined;
  let percentage: Cell;
  for (const cell of cells) {
    const number = readNumber(cell, mark);
    if (isFilled(cell) && !number) return undefined;
    unit ??= number?.currency;
    if (number?.currency && number.currency !== unit) return undefined;
    if (number?.percent) percentage ??= cell;
    values.push(number?.digits ?? null);
  }

  const { noisy, ...exact } = withoutNoise(values);
  const remarks = [
    ...markRemarks(cells, mark),
    ...remarkOn('percentages', percentage ? [percentage] : []),
    ...remarkOn('rounded_noise', noisy ? [noisy] : []),
  ];
  return { type: 'number', ...exact, unit, remarks };
}

function markRemarks(cells: Cell[], mark: DecimalMark): TypedValues['remarks'] {
  const example = cells.find((cell) => typeof cell === 'string' && /[.,]/.test(cell));
  if (!example) return [];
  if (mark === ',') return remarkOn('decimal_comma', [example]);
  const readsBothWays = cells.every((cell) => !isFilled(cell) || readNumber(cell, ','));
  return readsBothWays ? remarkOn('decimal_point', [example]) : [];
}

/** Rounds only when that makes the whole column exact, so measured values keep all their digits. */
function withoutNoise(values: (string | null)[]): {
  values: (string | null)[];
  shape: NumberShape;
  noisy?: string;
} {
  const rounded = [...values];
  let noisy: string | undefined;
  for (const [at, value] of values.entries()) {
    if (value === null || !isOverlong(value)) continue;
    const meant = meantValue(value);
    if (meant === undefined) return { values, shape: 'float' };
    if (Number(meant) !== Number(value)) noisy ??= value;
    rounded[at] = meant;
  }
  return { values: rounded, shape: shapeOf(rounded), noisy };
}

function isOverlong(digits: string): boolean {
  const scale = scaleOf(digits);
  return scale > MAX_SCALE || (scale > 4 && digits.length > 16);
}

/** The short decimal that a long one stands for: 0.3 for 0.30000000000000004, but none for 0.0000000012. */
function meantValue(digits: string): string | undefined {
  const trimmed = digits.replace(/\.?0+$/, '');
  if (!isOverlong(trimmed)) return trimmed;

  const value = Number(digits);
  const significant = trimmed.replace(/^[-0.]+|\./g, '').length;
  const tolerance = Math.max(1e-10, Math.abs(value) * 1e-15);
  const longest = Math.min(NOISE_SCALE, scaleOf(trimmed) - NOISE_GAP);
  for (let scale = 0; significant >= NOISE_DIGITS && scale <= longest; scale++) {
    const short = Number(value.toFixed(scale));
    if (Math.abs(value - short) <= tolerance) return String(short);
  }
  return scaleOf(trimmed) <= MAX_SCALE ? trimmed : undefined;
}

function shapeOf(values: (string | null)[]): NumberShape {
  let whole = 1;
  let scale = 0;
  for (const value of values) {
    if (value === null) continue;
    const point = value.indexOf('.');
    whole = Math.max(whole, (point < 0 ? value.length : point) - Number(value.startsWith('-')));
    scale = Math.max(scale, scaleOf(value));
  }
  return whole + scale > MAX_DIGITS ? 'float' : { whole, scale };
}

function scaleOf(digits: string): number {
  const point = digits.indexOf('.');
  return point < 0 ? 0 : digits.length - point - 1;
}
