import { checkLimit } from '../limits.js';

const FIRST_CAPACITY = 1024;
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
  private slots = new Int32Array(FIRST_CAPACITY * 4);

  /** The id of the UTF-8 text in `source`, from `start` up to `end`. */
  addBytes(source: Uint8Array, start: number, end: number): number {
    const length = end - start;
    const at = this.offsets[this.count]!;
    if (at + length > this.bytes.length) this.growBytes(at + length);

    // The text is copied while it is hashed, and the copy is kept only if the text is new.
    const { bytes, slots, offsets } = this;
    let hash = 0x811c9dc5 | 0;
    for (let index = 0; index < length; index++) {
      const byte = source[start + index]!;
      bytes[at + index] = byte;
      hash = Math.imul(hash ^ byte, 0x01000193);
    }

    const mask = slots.length - 2;
    let slot = slotOf(hash, mask);
    for (; slots[slot] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot + 1] !== hash) continue;
      const id = slots[slot]! - 1;
      const known = offsets[id]!;
      if (offsets[id + 1]! - known !== length) continue;
      let same = 0;
      while (same < length && bytes[known + same] === bytes[at + same]) same++;
      if (same === length) return id;
    }

    slots[slot] = ++this.count;
    slots[slot + 1] = hash;
    offsets[this.count] = at + length;
    if (this.count + 1 === offsets.length) this.growTable();
    return this.count - 1;
  }

  add(text: string): number {
    if (text.length * 3 > scratch.length) return this.addBytes(Buffer.from(text), 0, Buffer.byteLength(text));
    return this.addBytes(scratch, 0, scratch.write(text));
  }

  text(id: number): string {
    return this.bytes.toString('utf8', this.offsets[id], this.offsets[id + 1]);
  }

  /** Orders two texts by their bytes, as DuckDB does. */
  compare(first: number, second: number): number {
    const { bytes, offsets } = this;
    let [a, b] = [offsets[first]!, offsets[second]!];
    const [endOfA, endOfB] = [offsets[first + 1]!, offsets[second + 1]!];
    for (; a < endOfA && b < endOfB; a++, b++) if (bytes[a] !== bytes[b]) return bytes[a]! - bytes[b]!;
    return endOfA - a - (endOfB - b);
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

  private growBytes(needed: number): void {
    checkLimit('unpackedMb', needed / 2 ** 20);
    const larger = Buffer.allocUnsafe(needed * 2);
    this.bytes.copy(larger, 0, 0, this.offsets[this.count]);
    this.bytes = larger;
  }

  private growTable(): void {
    const { offsets, slots } = this;
    this.offsets = new Int32Array(this.count * 2 + 1);
    this.offsets.set(offsets);
    this.slots = new Int32Array(slots.length * 2);

    const mask = this.slots.length - 2;
    for (let old = 0; old < slots.length; old += 2) {
      if (slots[old] === 0) continue;
      let slot = slotOf(slots[old + 1]!, mask);
      while (this.slots[slot] !== 0) slot = (slot + 2) & mask;
      this.slots[slot] = slots[old]!;
      this.slots[slot + 1] = slots[old + 1]!;
    }
  }
}

function slotOf(hash: number, mask: number): number {
  return (hash ^ (hash >>> 15)) & mask;
}
