import { clip } from '@app/core';
import { columnLetters } from '../grid/area.js';
import type { Column } from '../reading.contract.js';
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
  const seen = new Uint8Array(texts.count);
  const found = { nulls: 0, distinct: 0, minAt: -1, maxAt: -1, samples: [] as string[] };
  for (let at = 0; at < ids.length; at++) {
    const id = ids[at]!;
    if (id < 0) found.nulls++;
    if (id < 0 || seen[id]) continue;
    seen[id] = 1;
    if (found.distinct++ < SAMPLES) found.samples.push(shortText(values, at)!);
    if (found.minAt < 0 || texts.compare(id, ids[found.minAt]!) < 0) found.minAt = at;
    if (found.maxAt < 0 || texts.compare(id, ids[found.maxAt]!) > 0) found.maxAt = at;
  }
  return found;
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
  let [nulls, minAt, maxAt, min, max] = [0, -1, -1, Infinity, -Infinity];
  for (let at = 0; at < numbers.length; at++) {
    const value = numbers[at]!;
    if (Number.isNaN(value)) nulls++;
    if (value < min) min = numbers[(minAt = at)]!;
    if (value > max) max = numbers[(maxAt = at)]!;
  }
  const sum =
    values.form === 'decimal'
      ? decimalText(exactSum(numbers), values.scale)
      : values.form === 'float'
        ? String(carefulSum(numbers))
        : undefined;
  return { nulls, distinct: countDistinct(numbers), minAt, maxAt, sum };
}

/** Adds in a float while that is exact, and moves on to a bigint before it would not be. */
function exactSum(wholeNumbers: Float64Array): bigint {
  let [carried, running] = [0n, 0];
  for (let at = 0; at < wholeNumbers.length; at++) {
    running += wholeNumbers[at]! || 0;
    if (Math.abs(running) > 2 ** 52) [carried, running] = [carried + BigInt(running), 0];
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

/** A hash set of places in the column. A `Set` of the numbers themselves takes several times as long. */
function countDistinct(numbers: Float64Array): number {
  const bits = new Int32Array(numbers.buffer, numbers.byteOffset, numbers.length * 2);
  const shift = Math.clz32(numbers.length * 1.5 + 1);
  const slots = new Int32Array(2 ** (32 - shift));
  const mask = slots.length - 1;
  let distinct = 0;
  for (let at = 0; at < numbers.length; at++) {
    const value = numbers[at]!;
    if (Number.isNaN(value)) continue;
    let slot =
      value === 0
        ? 0
        : Math.imul(Math.imul(bits[at * 2]!, 0x85ebca6b) ^ bits[at * 2 + 1]!, 0x9e3779b1) >>> shift;
    while (slots[slot] !== 0 && numbers[slots[slot]! - 1] !== value) slot = (slot + 1) & mask;
    if (slots[slot] !== 0) continue;
    slots[slot] = at + 1;
    distinct++;
  }
  return distinct;
}
