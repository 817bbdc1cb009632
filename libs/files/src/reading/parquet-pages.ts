import type { Values } from '@app/sheets';

// The bodies of Parquet's pages, copied straight from typed arrays. A general writer takes a JavaScript
// value for each cell, and would need longer than all the rest of the reading.

/** The rows from `start` up to `end` of one column. */
export interface Pages {
  /** For text: its different values, which `data` refers to by number. */
  dictionary?: { count: number; body: Uint8Array };
  data: Uint8Array[];
}

export function encodePages(values: Values, start: number, end: number): Pages {
  if (values.form === 'text') return encodeTexts(values, values.ids.subarray(start, end));
  if (values.form === 'wide') {
    const bigints = values.bigints.slice(start, end);
    const present = Uint8Array.from(bigints, (value) => Number(value !== null));
    return { data: [...presence(present), asInt128(bigints.filter((value) => value !== null))] };
  }

  const numbers = values.numbers.subarray(start, end);
  const present = new Uint8Array(numbers.length);
  const filled = new Float64Array(numbers.length);
  let count = 0;
  for (let at = 0; at < numbers.length; at++) {
    if (Number.isNaN(numbers[at])) continue;
    present[at] = 1;
    filled[count++] = numbers[at]!;
  }
  return { data: [...presence(present), PLAIN[values.form](filled.subarray(0, count))] };
}

const PLAIN = {
  float: bytesOf,
  decimal: asInt64,
  datetime: asInt64,
  time: asInt64,
  date: (days: Float64Array) => bytesOf(new Int32Array(days)),
  boolean: (truths: Float64Array) => packBits(new Uint8Array(truths)),
};

function encodeTexts({ texts }: Extract<Values, { form: 'text' }>, ids: Int32Array): Pages {
  const { bytes, offsets } = texts;
  const present = new Uint8Array(ids.length);
  const entries = new Uint32Array(Math.ceil(ids.length / 8) * 8);
  const entryOf = new Int32Array(texts.count);
  const different: number[] = [];
  let [count, size] = [0, 0];

  for (let at = 0; at < ids.length; at++) {
    const id = ids[at]!;
    if (id < 0) continue;
    if (entryOf[id] === 0) {
      entryOf[id] = different.push(id);
      size += 4 + offsets[id + 1]! - offsets[id]!;
    }
    present[at] = 1;
    entries[count++] = entryOf[id]! - 1;
  }

  const body = Buffer.allocUnsafe(size);
  let written = 0;
  for (const id of different) {
    const end = offsets[id + 1]!;
    written = body.writeInt32LE(end - offsets[id]!, written);
    for (let from = offsets[id]!; from < end;) body[written++] = bytes[from++]!;
  }

  // Bit-packed numbers that are 8, 16 or 32 bits wide are simply a typed array.
  const used = entries.subarray(0, Math.ceil(count / 8) * 8);
  const packed =
    different.length <= 2 ** 8
      ? new Uint8Array(used)
      : different.length <= 2 ** 16
        ? new Uint16Array(used)
        : used;
  const header = Uint8Array.of(packed.BYTES_PER_ELEMENT * 8, ...packedRunHeader(used.length / 8));
  return {
    dictionary: { count: different.length, body },
    data: [...presence(present), header, bytesOf(packed)],
  };
}

/** Parquet's definition levels: their length, then one bit for each row that says whether it has a value. */
function presence(present: Uint8Array): Uint8Array[] {
  const bits = packBits(present);
  const header = Uint8Array.from(packedRunHeader(bits.length));
  return [bytesOf(Int32Array.of(header.length + bits.length)), header, bits];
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
  const halves = new Int32Array(wholeNumbers.length * 2);
  for (let at = 0; at < wholeNumbers.length; at++) {
    const high = Math.floor(wholeNumbers[at]! / 2 ** 32);
    halves[at * 2] = wholeNumbers[at]! - high * 2 ** 32;
    halves[at * 2 + 1] = high;
  }
  return bytesOf(halves);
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
