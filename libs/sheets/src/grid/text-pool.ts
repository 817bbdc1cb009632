import { checkLimit } from '../limits.js';
import { copyBytes, hashBytes, sameBytes, viewOf } from './words.js';

const FIRST_SLOTS = 1024;
/** A fuller table takes more probes, but a larger one more trips to memory, which cost more. */
const FIRST_CAPACITY = FIRST_SLOTS * 0.75;
const scratch = Buffer.alloc(4096);

/**
 * A workbook's different texts, each stored once as UTF-8 and known by a number. Millions of cells then
 * need no JavaScript string, equal texts have equal ids, and a text is parsed once however often it stands.
 */
export class TextPool {
  count = 0;
  /** Text `id` is `bytes` from `offsets[id]` up to `offsets[id + 1]`. Adding a text may replace both arrays. */
  bytes = Buffer.allocUnsafe(FIRST_CAPACITY);
  offsets = new Int32Array(FIRST_CAPACITY + 1);
  /** A hash table with open addressing. A slot is two numbers: a text's id plus one, and its hash. */
  private slots = new Int32Array(FIRST_SLOTS * 2);
  private view = viewOf(this.bytes);
  /** The last source of a text. Making a view takes longer than adding a text does. */
  private source: Uint8Array = scratch;
  private sourceView = viewOf(scratch);

  /** The id of the UTF-8 text in `source`, from `start` up to `end`. */
  addBytes(source: Uint8Array, start: number, end: number): number {
    if (source !== this.source) this.sourceView = viewOf((this.source = source));
    const { slots, offsets, view, sourceView } = this;
    const length = end - start;
    const hash = hashBytes(sourceView, start, length);
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot + 1] !== hash) continue;
      const id = slots[slot]! - 1;
      const known = offsets[id]!;
      if (offsets[id + 1]! - known === length && sameBytes(view, known, sourceView, start, length)) return id;
    }
    slots[slot] = this.count + 1;
    slots[slot + 1] = hash;
    return this.append(start, length);
  }

  add(text: string): number {
    if (text.length * 3 > scratch.length) return this.addBytes(Buffer.from(text), 0, Buffer.byteLength(text));
    return this.addBytes(scratch, 0, scratch.write(text));
  }

  text(id: number): string {
    return this.bytes.toString('utf8', this.offsets[id], this.offsets[id + 1]);
  }

  /** Returns the text's length in bytes. */
  copy(id: number, target: DataView, at: number): number {
    const start = this.offsets[id]!;
    const length = this.offsets[id + 1]! - start;
    copyBytes(this.view, start, target, at, length);
    return length;
  }

  /** Orders two texts by their bytes, as DuckDB does. */
  compare(first: number, second: number): number {
    const { bytes, offsets } = this;
    const a = offsets[first]!;
    const b = offsets[second]!;
    const longer = offsets[first + 1]! - a - (offsets[second + 1]! - b);
    const shared = offsets[first + 1]! - a - Math.max(0, longer);
    for (let at = 0; at < shared; at++)
      if (bytes[a + at] !== bytes[b + at]) return bytes[a + at]! - bytes[b + at]!;
    return longer;
  }

  /** Finds the texts that hold any of the fragments, without making a string of each. */
  idsContaining(fragments: string[]): Set<number> {
    const ids = new Set<number>();
    const all = this.bytes.subarray(0, this.offsets[this.count]);
    for (const fragment of fragments.map((text) => Buffer.from(text))) {
      let id = 0;
      for (let at = all.indexOf(fragment); at >= 0; at = all.indexOf(fragment, at + 1)) {
        while (this.offsets[id + 1]! <= at) id++;
        if (at + fragment.length <= this.offsets[id + 1]!) ids.add(id);
      }
    }
    return ids;
  }

  private append(start: number, length: number): number {
    const at = this.offsets[this.count]!;
    if (at + length > this.bytes.length) this.growBytes(at + length);
    copyBytes(this.sourceView, start, this.view, at, length);
    this.offsets[++this.count] = at + length;
    if (this.count + 1 === this.offsets.length) this.growTable();
    return this.count - 1;
  }

  private growBytes(needed: number): void {
    checkLimit('unpackedMb', needed / 2 ** 20);
    const larger = Buffer.allocUnsafe(needed * 2);
    this.bytes.copy(larger, 0, 0, this.offsets[this.count]);
    this.bytes = larger;
    this.view = viewOf(larger);
  }

  private growTable(): void {
    const { offsets, slots } = this;
    this.offsets = new Int32Array(this.count * 2 + 1);
    this.offsets.set(offsets);
    // Fresh memory that is read before it is written has to be mapped twice.
    this.slots = new Int32Array(slots.length * 2).fill(0);
    moveSlots(slots, this.slots);
  }
}

function moveSlots(from: Int32Array, to: Int32Array): void {
  const mask = to.length - 2;
  for (let old = 0; old < from.length; old += 2) {
    if (from[old] === 0) continue;
    let slot = from[old + 1]! & mask;
    while (to[slot] !== 0) slot = (slot + 2) & mask;
    to[slot] = from[old]!;
    to[slot + 1] = from[old + 1]!;
  }
}
