import { isUtf8 } from 'node:buffer';
import { viewOf } from '../../grid/words.js';
import { damaged } from '../../refusals.js';
import { MAX_TEXT_BYTES, XmlText } from './xml-text.js';

const SPACE = 0x20;
const EXCLAMATION = 0x21;
const QUOTE = 0x22;
const APOSTROPHE = 0x27;
const SLASH = 0x2f;
const COLON = 0x3a;
const LESS = 0x3c;
const EQUALS = 0x3d;
const GREATER = 0x3e;
const QUESTION = 0x3f;

const MAX_DEPTH = 256;
const MAX_ATTRIBUTES = 256;

/** A name without its prefix as a number, so that millions of tags are told apart without a string each. */
export function nameCode(name: string): number {
  return Buffer.from(name).reduce(withByte, 0);
}

function withByte(code: number, byte: number): number {
  return (Math.imul(code, 131) + byte) & 0x3fffffff;
}

const XMLNS = nameCode('xmlns');

/** Steps from tag to tag through UTF-8 XML that arrives in chunks, and refuses tags that do not pair up. */
export class XmlScanner {
  bytes: Buffer = Buffer.alloc(0);
  view = viewOf(this.bytes);
  /** Where the next tag is looked for. A reader that has matched whole elements itself may move it past them. */
  position = 0;
  /** The last `<` of the bytes. All tags before it are whole. */
  limit = 0;
  name = 0;
  /** An empty tag such as `<c/>` both opens and closes. */
  opens = false;
  closes = false;
  /** The raw text before this tag, with any CDATA and comments in it. */
  textStart = 0;
  textEnd = 0;
  attributeCount = 0;
  readonly attributeNames = new Int32Array(MAX_ATTRIBUTES);
  readonly valueStarts = new Int32Array(MAX_ATTRIBUTES);
  readonly valueEnds = new Int32Array(MAX_ATTRIBUTES);

  /** Holds `bytes`. Fresh memory for each chunk would cost more than the copy does. */
  private store = this.bytes;
  private depth = 0;
  private readonly openNames = new Int32Array(MAX_DEPTH + 1);
  private readonly scratch = new XmlText();

  feed(chunk: Buffer): void {
    const rest = this.bytes.subarray(this.position);
    if (rest.length > MAX_TEXT_BYTES) throw damaged();
    const length = rest.length + chunk.length;
    if (length > this.store.length) this.store = Buffer.allocUnsafe(length * 2);
    this.store.set(rest);
    this.store.set(chunk, rest.length);
    this.bytes = this.store.subarray(0, length);
    this.view = viewOf(this.bytes);
    this.position = 0;
    this.limit = Math.max(0, this.bytes.lastIndexOf(LESS));
    if (!isUtf8(this.bytes.subarray(0, this.limit))) throw damaged();
  }

  /** Whether a root element was opened and closed. */
  get isComplete(): boolean {
    return this.depth === 0 && this.closes;
  }

  get parent(): number {
    return this.openNames[this.closes ? this.depth : this.depth - 1]!;
  }

  /** Whether an element of this name is still open. */
  isInside(name: number): boolean {
    let { depth } = this;
    while (depth > 0 && this.openNames[depth] !== name) depth--;
    return depth > 0;
  }

  /** Moves to the next tag, or returns false when that needs another chunk. */
  next(): boolean {
    const { bytes, limit } = this;
    let at = this.position;
    for (;;) {
      while (at < limit && bytes[at] !== LESS) at++;
      if (at >= limit) return false;
      if (bytes[at + 1] !== EXCLAMATION && bytes[at + 1] !== QUESTION) break;
      at = this.endOfAside(at);
    }
    this.textStart = this.position;
    this.textEnd = at;

    const isEndTag = bytes[++at] === SLASH;
    if (isEndTag) at++;
    let name = 0;
    let byte = bytes[at]!;
    for (; byte > SPACE && byte !== GREATER && byte !== SLASH; byte = bytes[++at]!) {
      name = byte === COLON ? 0 : withByte(name, byte);
    }
    this.attributeCount = 0;
    if (byte !== GREATER) at = this.readAttributes(at);
    if (at >= limit) throw damaged();

    this.position = at + 1;
    this.name = name;
    this.opens = !isEndTag;
    this.closes = isEndTag || bytes[at - 1] === SLASH;
    if (isEndTag) {
      if (this.depth === 0 || this.openNames[this.depth--] !== name) throw damaged();
    } else if (!this.closes) {
      if (this.depth === MAX_DEPTH) throw damaged();
      this.openNames[++this.depth] = name;
    }
    return true;
  }

  /** The attribute's place in `valueStarts` and `valueEnds`, or -1. */
  find(name: number): number {
    let index = this.attributeCount - 1;
    while (index >= 0 && this.attributeNames[index] !== name) index--;
    return index;
  }

  /** Whether this tag opens the named element. Like `attribute` and `flag`, it is too slow for every cell. */
  starts(name: string): boolean {
    return this.opens && this.name === nameCode(name);
  }

  attribute(name: string): string | undefined {
    const index = this.find(nameCode(name));
    if (index < 0) return undefined;
    this.scratch.clear();
    this.scratch.append(this.bytes, this.valueStarts[index]!, this.valueEnds[index]!);
    return this.scratch.toString();
  }

  flag(name: string): boolean {
    return /^(1|true)$/i.test(this.attribute(name) ?? '');
  }

  /** Returns the place of the tag's `>`. */
  private readAttributes(from: number): number {
    const { bytes, limit } = this;
    let name = 0;
    let at = from;
    for (; at < limit; at++) {
      const byte = bytes[at]!;
      if (byte === GREATER) break;
      if (byte === QUOTE || byte === APOSTROPHE) {
        const index = this.attributeCount++;
        if (index === MAX_ATTRIBUTES) throw damaged();
        this.attributeNames[index] = name;
        this.valueStarts[index] = ++at;
        while (at < limit && bytes[at] !== byte) at++;
        this.valueEnds[index] = at;
        name = 0;
      } else if (byte > SPACE && byte !== EQUALS) {
        // `xmlns:r` keeps its prefix, or it would pass for the attribute `r`.
        name = byte === COLON && name !== XMLNS ? 0 : withByte(name, byte);
      }
    }
    return at;
  }

  /** Passes over CDATA, a comment or a declaration, which may hold a `<` that starts no tag. */
  private endOfAside(start: number): number {
    const opening = this.bytes.toString('latin1', start, start + 3);
    const ending = opening === '<![' ? ']]>' : opening === '<!-' ? '-->' : '>';
    const end = this.bytes.indexOf(ending, start);
    return end < 0 ? this.limit : end + ending.length;
  }
}
