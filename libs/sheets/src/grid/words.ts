// A loop over four bytes at a time takes about a third as long as one over single bytes, and Buffer's own
// methods cost more to call than a short text takes. The last word overlaps the one before it.

const WORD = 4;

export function viewOf({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

export function hashBytes(view: DataView, start: number, length: number): number {
  let hash = length;
  if (length < WORD) {
    for (let at = 0; at < length; at++) hash = (hash << 8) | view.getUint8(start + at);
    return mix(hash);
  }
  const last = start + length - WORD;
  for (let at = start; at < last; at += WORD) hash = mix(hash ^ view.getInt32(at, true));
  return mix(mix(hash ^ view.getInt32(last, true)));
}

function mix(bits: number): number {
  const product = Math.imul(bits, 0x9e3779b1 | 0);
  return product ^ (product >>> 15);
}

export function sameBytes(one: DataView, from: number, other: DataView, to: number, length: number): boolean {
  if (length < WORD) {
    for (let at = 0; at < length; at++) if (one.getUint8(from + at) !== other.getUint8(to + at)) return false;
    return true;
  }
  const last = length - WORD;
  for (let at = 0; at < last; at += WORD) {
    if (one.getInt32(from + at, true) !== other.getInt32(to + at, true)) return false;
  }
  return one.getInt32(from + last, true) === other.getInt32(to + last, true);
}

export function copyBytes(
  source: DataView,
  from: number,
  target: DataView,
  to: number,
  length: number,
): void {
  if (length < WORD) {
    for (let at = 0; at < length; at++) target.setUint8(to + at, source.getUint8(from + at));
    return;
  }
  const last = length - WORD;
  for (let at = 0; at < last; at += WORD) target.setInt32(to + at, source.getInt32(from + at, true), true);
  target.setInt32(to + last, source.getInt32(from + last, true), true);
}

/** Sets the top bit of the first byte in the word that is below `limit`, and perhaps of later ones. */
export function markBelow(word: number, limit: number): number {
  return (word - Math.imul(limit, 0x01010101)) & ~word & (0x80808080 | 0);
}

/** The same, for the first byte that equals `byte`. */
export function markEqual(word: number, byte: number): number {
  return markBelow(word ^ Math.imul(byte, 0x01010101), 1);
}

/** The place of the first marked byte, from 0 to 3. */
export function firstMarked(marks: number): number {
  return (31 - Math.clz32(marks & (~marks + 1))) >> 3;
}
