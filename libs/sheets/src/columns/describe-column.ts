import { clip } from '@app/core';
import { columnLetters } from '../grid/area.js';
import type { TextPool } from '../grid/text-pool.js';
import type { Column } from '../reading.contract.js';
import { countDifferent, differentIds } from './different-values.js';
import type { TypedColumn, Values } from './typed-column.js';
import { decimalText, typeOf, valueText } from './value-text.js';

const SAMPLES = 12;
const MAX_TEXT_LENGTH = 200;

interface Statistics {
  nulls: number;
  distinct: number;
  /** Places in the column, or -1 when it is empty. */
  minAt: number;
  maxAt: number;
  sum?: string;
  samples?: string[];
}

export function describeColumn({ name, index, unit, values }: TypedColumn): Column {
  const { minAt, maxAt, ...rest } =
    values.form === 'text' ? ofTexts(values) : values.form === 'wide' ? ofBigints(values) : ofNumbers(values);
  return {
    name,
    letter: index === undefined ? undefined : columnLetters(index),
    type: typeOf(values),
    unit,
    min: minAt < 0 ? null : shortText(values, minAt),
    max: maxAt < 0 ? null : shortText(values, maxAt),
    ...rest,
  };
}

export function shortText(values: Values, at: number): string | null {
  const text = valueText(values, at);
  return text && clip(text, MAX_TEXT_LENGTH);
}

function ofTexts(values: Extract<Values, { form: 'text' }>): Statistics {
  const { ids, texts } = values;
  const different = differentIds(ids, texts);
  const placeOf = (sign: number): number =>
    different.length > 0 ? ids.indexOf(extreme(different, texts, sign)) : -1;
  return {
    nulls: countNulls(ids),
    distinct: different.length,
    minAt: placeOf(-1),
    maxAt: placeOf(1),
    samples: Array.from(different.subarray(0, SAMPLES), (id) => clip(texts.text(id), MAX_TEXT_LENGTH)),
  };
}

function extreme(ids: Int32Array, texts: TextPool, sign: number): number {
  let best = ids[0]!;
  for (let at = 1; at < ids.length; at++) if (texts.compare(ids[at]!, best) * sign > 0) best = ids[at]!;
  return best;
}

function countNulls(ids: Int32Array): number {
  let nulls = 0;
  for (let at = 0; at < ids.length; at++) nulls += ids[at]! >>> 31;
  return nulls;
}

function ofBigints({ bigints, scale }: Extract<Values, { form: 'wide' }>): Statistics {
  const filled = bigints.filter((value) => value !== null);
  return {
    nulls: bigints.length - filled.length,
    distinct: new Set(filled).size,
    minAt: bigints.indexOf(filled.reduce((a, b) => (b < a ? b : a))),
    maxAt: bigints.indexOf(filled.reduce((a, b) => (b > a ? b : a))),
    sum: decimalText(
      filled.reduce((a, b) => a + b),
      scale,
    ),
  };
}

function ofNumbers(values: Extract<Values, { numbers: Float64Array }>): Statistics {
  const { numbers } = values;
  const found = { nulls: 0, minAt: -1, maxAt: -1 };
  survey(numbers, found);
  const sum =
    values.form === 'decimal'
      ? decimalText(exactSum(numbers), values.scale)
      : values.form === 'float'
        ? String(carefulSum(numbers))
        : undefined;
  const wholeRange =
    values.form === 'float' || found.minAt < 0
      ? undefined
      : { min: numbers[found.minAt]!, max: numbers[found.maxAt]! };
  return { ...found, distinct: countDifferent(numbers, wholeRange), sum };
}

function survey(numbers: Float64Array, found: Pick<Statistics, 'nulls' | 'minAt' | 'maxAt'>): void {
  let min = Infinity;
  let max = -Infinity;
  for (let at = 0; at < numbers.length; at++) {
    const value = numbers[at]!;
    if (Number.isNaN(value)) found.nulls++;
    if (value < min) min = numbers[(found.minAt = at)]!;
    if (value > max) max = numbers[(found.maxAt = at)]!;
  }
}

/** Adds in a float while that is exact, and moves on to a bigint before it would not be. */
function exactSum(wholeNumbers: Float64Array): bigint {
  let carried = 0n;
  let running = 0;
  for (let at = 0; at < wholeNumbers.length; at++) {
    running += wholeNumbers[at]! || 0;
    if (Math.abs(running) <= 2 ** 52) continue;
    carried += BigInt(running);
    running = 0;
  }
  return carried + BigInt(running);
}

/** Neumaier's summation, which keeps what each addition rounds off. */
function carefulSum(numbers: Float64Array): number {
  let [sum, lost] = [0, 0];
  for (let at = 0; at < numbers.length; at++) {
    const value = numbers[at]! || 0;
    const next = sum + value;
    lost += Math.abs(sum) >= Math.abs(value) ? sum - next + value : value - next + sum;
    sum = next;
  }
  return sum + lost;
}
