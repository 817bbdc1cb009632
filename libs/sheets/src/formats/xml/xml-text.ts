import type { Book } from '../../grid/grid.js';
import { mayNeedTrimming, skipSpaces, skipSpacesBack } from '../../grid/spaces.js';
import { damaged } from '../../refusals.js';

const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const HASH = 0x23;
const AMPERSAND = 0x26;
const SEMICOLON = 0x3b;
const LESS = 0x3c;
const UNDERSCORE = 0x5f;
const LETTER_X = 0x78;

const CDATA = '<![CDATA[';
const LONGEST_ENTITY = '&#x0010FFFF;'.length;
const NAMED_ENTITIES = Object.entries({
  'amp;': '&',
  'lt;': '<',
  'gt;': '>',
  'quot;': '"',
  'apos;': "'",
}).map(([name, character]) => ({ name: Buffer.from(name), code: character.charCodeAt(0) }));
/** How OOXML spells a UTF-16 unit that XML forbids. */
const ESCAPE = /_x([\dA-Fa-f]{4})_/g;

export const NO_TEXT = -1;
/** A cell holds 32,767 characters. Without a bound, an endless text would be copied again with every chunk. */
export const MAX_TEXT_BYTES = 16 * 2 ** 20;

/** Gathers the runs of one text as UTF-8, with XML's spellings undone, and makes no string of it. */
export class XmlText {
  private bytes = Buffer.allocUnsafe(256);
  private length = 0;
  private hasEscape = false;

  clear(): void {
    this.length = 0;
    this.hasEscape = false;
  }

  append(source: Buffer, start: number, end: number): void {
    // No spelling is shorter than what it stands for.
    if (this.length + end - start > this.bytes.length) this.grow(this.length + end - start);
    const { bytes } = this;
    let { length } = this;
    for (let at = start; at < end; at++) {
      const byte = source[at]!;
      if (byte === AMPERSAND || byte === LESS) {
        this.length = length;
        at = byte === LESS ? this.appendAside(source, at) : this.appendEntity(source, at, end);
        length = this.length;
      } else if (byte !== RETURN) {
        if (byte === UNDERSCORE && source[at + 1] === LETTER_X) this.hasEscape = true;
        bytes[length++] = byte;
      } else if (source[at + 1] !== LINE_FEED) {
        bytes[length++] = LINE_FEED;
      }
    }
    this.length = length;
  }

  toString(): string {
    const text = this.bytes.toString('utf8', 0, this.length);
    if (!this.hasEscape) return text;
    return text.replace(ESCAPE, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  }

  /** Trims the text as `Grid.setText` does, and returns its id in the book's pool, or `NO_TEXT`. */
  addTo(book: Book): number {
    if (this.hasEscape) {
      this.length = this.bytes.write(this.toString());
      this.hasEscape = false;
    }
    const { bytes, length } = this;
    if (length === 0) return NO_TEXT;
    if (!mayNeedTrimming(bytes, 0, length)) return book.texts.addBytes(bytes, 0, length);
    const start = skipSpaces(bytes, 0, length);
    if (start === length) return NO_TEXT;
    const end = skipSpacesBack(bytes, length);
    if (end - start < length) book.wasTrimmed = true;
    return book.texts.addBytes(bytes, start, end);
  }

  /** Keeps the content of CDATA and drops a comment. Like `appendEntity`, it returns the last place it read. */
  private appendAside(source: Buffer, start: number): number {
    const opening = source.toString('latin1', start, start + CDATA.length);
    const ending = opening === CDATA ? ']]>' : opening.startsWith('<!-') ? '-->' : '>';
    const end = source.indexOf(ending, start);
    if (opening === CDATA) {
      this.length += source.copy(this.bytes, this.length, start + CDATA.length, end);
      this.hasEscape = true;
    }
    return end < 0 ? start : end + ending.length - 1;
  }

  private appendEntity(source: Buffer, start: number, limit: number): number {
    let end = start + 1;
    while (end < limit && end - start < LONGEST_ENTITY && source[end] !== SEMICOLON) end++;
    const code = source[end] === SEMICOLON ? entityCode(source, start + 1, end) : NaN;
    const isEntity = code > 0 && code <= 0x10ffff;
    this.appendCharacter(isEntity ? code : AMPERSAND);
    return isEntity ? end : start;
  }

  private appendCharacter(code: number): void {
    const { bytes } = this;
    if (code < 0x80) {
      bytes[this.length++] = code;
    } else if (code >= 0xd800 && code <= 0xdfff) {
      // Java writers spell an emoji as two halves, which can be joined only in a string.
      this.length += bytes.write(`_x${code.toString(16)}_`, this.length);
      this.hasEscape = true;
    } else {
      let following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
      bytes[this.length++] = (0xff80 >> following) | (code >> (6 * following));
      while (following-- > 0) bytes[this.length++] = 0x80 | ((code >> (6 * following)) & 0x3f);
    }
  }

  private grow(needed: number): void {
    if (needed > MAX_TEXT_BYTES) throw damaged();
    this.bytes = Buffer.concat([this.bytes], needed * 2);
  }
}

/** Some writers spell every Chinese character as `&#21326;`, so this too works on bytes. */
function entityCode(source: Buffer, start: number, end: number): number {
  if (source[start] !== HASH) {
    return (
      NAMED_ENTITIES.find(({ name }) => name.every((byte, at) => byte === source[start + at]))?.code ?? NaN
    );
  }
  const base = source[start + 1] === LETTER_X ? 16 : 10;
  let code = 0;
  for (let at = start + (base === 16 ? 2 : 1); at < end; at++) {
    const byte = source[at]!;
    const digit = byte <= 0x39 ? byte - 0x30 : (byte | 0x20) - 0x61 + 10;
    code = digit >= 0 && digit < base ? code * base + digit : NaN;
  }
  return code;
}
