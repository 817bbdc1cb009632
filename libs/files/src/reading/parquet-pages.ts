import type { TextPool, Values } from '@app/sheets';

// The bodies of Parquet's pages, copied straight from typed arrays. A general writer takes a JavaScript
// value for each cell, and would need longer than all the rest of the reading.

/** The rows from `start` up to `end` of one column. */
export interface Pages {
  /** For text: its different values, which `data` refers to by number. */
  dictionary?: { count: number; body: Uint8Array };
  data: Uint8Array[];
}

export function encodePages(values: Values, start: number, end: number): Pages {
  if (values.form === 'text') return encodeTexts(values.texts, values.ids.subarray(start, end));
  if (values.form === 'wide') {
    const bigints = values.bigints.slice(start, end);
    const present = Uint8Array.from(bigints, (value) => Number(value !== null));
    return { data: [...levels(packBits(present)), asInt128(bigints.filter((value) => value !== null))] };
  }

  const numbers = values.numbers.subarray(start, end);
  const present = new Uint8Array(Math.ceil(numbers.length / 8));
  const count = markNumbers(numbers, present);
  const filled = count === numbers.length ? numbers : copyNumbers(numbers, new Float64Array(count));
  return { data: [...levels(present), PLAIN[values.form](filled)] };
}

const PLAIN = {
  float: bytesOf,
  decimal: asInt64,
  datetime: asInt64,
  time: asInt64,
  date: (days: Float64Array) => bytesOf(new Int32Array(days)),
  boolean: (truths: Float64Array) => packBits(new Uint8Array(truths)),
};

/** Sets a bit for each row that has a value, and counts them. */
function markNumbers(numbers: Float64Array, present: Uint8Array): number {
  let count = 0;
  for (let at = 0; at < numbers.length; at++) {
    if (Number.isNaN(numbers[at])) continue;
    present[at >> 3]! |= 1 << (at & 7);
    count++;
  }
  return count;
}

function copyNumbers(numbers: Float64Array, filled: Float64Array): Float64Array {
  for (let at = 0, count = 0; at < numbers.length; at++) {
    if (!Number.isNaN(numbers[at])) filled[count++] = numbers[at]!;
  }
  return filled;
}

function encodeTexts(texts: TextPool, ids: Int32Array): Pages {
  const dictionary = new Dictionary(texts, ids.length);
  const present = new Uint8Array(Math.ceil(ids.length / 8));
  const entries = new Uint32Array(present.length * 8);
  const groups = Math.ceil(dictionary.lookUp(ids, present, entries) / 8);

  // Bit-packed numbers that are 8, 16 or 32 bits wide are simply a typed array.
  const { count } = dictionary;
  const used = entries.subarray(0, groups * 8);
  const packed = count <= 2 ** 8 ? new Uint8Array(used) : count <= 2 ** 16 ? new Uint16Array(used) : used;
  const header = Uint8Array.of(packed.BYTES_PER_ELEMENT * 8, ...packedRunHeader(groups));
  const body = Buffer.allocUnsafeSlow(dictionary.size);
  dictionary.write(new DataView(body.buffer));
  return { dictionary: { count, body }, data: [...levels(present), header, bytesOf(packed)] };
}

/** A page's different texts, in the order in which they first stand. */
class Dictionary {
  count = 0;
  /** In bytes, with four before each text for its length. */
  size = 0;
  private readonly ids: Int32Array;
  /** By a text's id: its entry plus one. */
  private readonly known: Int32Array;

  constructor(
    private readonly texts: TextPool,
    rows: number,
  ) {
    this.ids = new Int32Array(rows);
    this.known = new Int32Array(texts.count);
  }

  /** Sets a bit and adds an entry for each row that has a text, and counts them. */
  lookUp(ids: Int32Array, present: Uint8Array, entries: Uint32Array): number {
    const { known } = this;
    const { offsets } = this.texts;
    let filled = 0;
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at]!;
      if (id < 0) continue;
      if (known[id] === 0) {
        this.ids[this.count] = id;
        this.size += 4 + offsets[id + 1]! - offsets[id]!;
        known[id] = ++this.count;
      }
      present[at >> 3]! |= 1 << (at & 7);
      entries[filled++] = known[id]! - 1;
    }
    return filled;
  }

  write(body: DataView): void {
    for (let entry = 0, at = 0; entry < this.count; entry++) {
      const length = this.texts.copy(this.ids[entry]!, body, at + 4);
      body.setInt32(at, length, true);
      at += 4 + length;
    }
  }
}

/** Parquet's definition levels: their length, then one bit for each row that says whether it has a value. */
function levels(present: Uint8Array): Uint8Array[] {
  const header = Uint8Array.from(packedRunHeader(present.length));
  return [bytesOf(Int32Array.of(header.length + present.length)), header, present];
}

/** Announces groups of eight bit-packed values, as a varint. */
function packedRunHeader(groups: number): number[] {
  const bytes: number[] = [];
  for (let rest = groups * 2 + 1; rest > 0; rest >>>= 7) bytes.push((rest & 0x7f) | (rest > 0x7f ? 0x80 : 0));
  return bytes;
}

function packBits(flags: Uint8Array): Uint8Array {
  const bits = new Uint8Array(Math.ceil(flags.length / 8));
  for (let at = 0; at < flags.length; at++) bits[at >> 3]! |= flags[at]! << (at & 7);
  return bits;
}

function asInt64(wholeNumbers: Float64Array): Uint8Array {
  const bytes = Buffer.allocUnsafeSlow(wholeNumbers.length * 8);
  const halves = new Int32Array(bytes.buffer);
  for (let at = 0; at < wholeNumbers.length; at++) {
    const high = Math.floor(wholeNumbers[at]! / 2 ** 32);
    halves[at * 2] = wholeNumbers[at]! - high * 2 ** 32;
    halves[at * 2 + 1] = high;
  }
  return bytes;
}

function asInt128(bigints: bigint[]): Uint8Array {
  const bytes = Buffer.alloc(bigints.length * 16);
  bigints.forEach((value, at) => {
    bytes.writeBigInt64BE(value >> 64n, at * 16);
    bytes.writeBigUInt64BE(BigInt.asUintN(64, value), at * 16 + 8);
  });
  return bytes;
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
