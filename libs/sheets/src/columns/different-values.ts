import type { TextPool } from '../grid/text-pool.js';

// A `Set` takes several times as long as any of these.

/** Up to this many bits for each row, a map of the whole range is smaller than a hash set. */
const BITS_PER_ROW = 64;

/** The first different texts of a column, in the order in which they stand. */
export function differentIds(ids: Int32Array, texts: TextPool, most = ids.length): Int32Array {
  const different = new Int32Array(most);
  return different.subarray(0, collect(ids, new Uint8Array(texts.count), different));
}

function collect(ids: Int32Array, seen: Uint8Array, different: Int32Array): number {
  let count = 0;
  for (let at = 0; at < ids.length && count < different.length; at++) {
    const id = ids[at]!;
    if (id < 0 || seen[id] === 1) continue;
    seen[id] = 1;
    different[count++] = id;
  }
  return count;
}

/** NaN does not count. `range` is given for whole numbers. */
export function countDifferent(numbers: Float64Array, range?: { min: number; max: number }): number {
  if (range && range.max - range.min < numbers.length * BITS_PER_ROW) {
    return countByBits(numbers, range.min, new Int32Array(Math.floor((range.max - range.min) / 32) + 1));
  }
  const bits = new Int32Array(numbers.buffer, numbers.byteOffset, numbers.length * 2);
  const shift = Math.clz32(numbers.length * 1.5 + 1);
  return countByHash(numbers, bits, new Int32Array(2 ** (32 - shift)), shift);
}

function countByBits(numbers: Float64Array, min: number, seen: Int32Array): number {
  let count = 0;
  for (let at = 0; at < numbers.length; at++) {
    if (Number.isNaN(numbers[at])) continue;
    const place = (numbers[at]! - min) | 0;
    count += (~seen[place >> 5]! >>> place) & 1;
    seen[place >> 5]! |= 1 << place;
  }
  return count;
}

/** A slot holds a place in the column, plus one. */
function countByHash(numbers: Float64Array, bits: Int32Array, slots: Int32Array, shift: number): number {
  const mask = slots.length - 1;
  let count = 0;
  for (let at = 0; at < numbers.length; at++) {
    const value = numbers[at]!;
    if (Number.isNaN(value)) continue;
    const hash = Math.imul(Math.imul(bits[at * 2]!, 0x85ebca6b) ^ bits[at * 2 + 1]!, 0x9e3779b1);
    // -0 equals 0, and has other bits.
    let slot = value === 0 ? 0 : hash >>> shift;
    while (slots[slot] !== 0 && numbers[slots[slot]! - 1] !== value) slot = (slot + 1) & mask;
    if (slots[slot] !== 0) continue;
    slots[slot] = at + 1;
    count++;
  }
  return count;
}
