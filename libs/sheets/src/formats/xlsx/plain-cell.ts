import { firstMarked, markEqual } from '../../grid/words.js';
import type { XmlScanner } from '../xml/xml-scanner.js';

const SPACE = 0x20;
const QUOTE = 0x22;
const SLASH = 0x2f;
const ZERO = 0x30;
const LESS = 0x3c;
const EQUALS = 0x3d;
const GREATER = 0x3e;
const LETTER_A = 0x41;
const LETTER_F = 0x66;
const LETTER_N = 0x6e;

const word = (text: string): number => Buffer.from(text).readInt32LE();
const CELL = word('<c r');
const STYLE = word(' s="');
const TYPE = word(' t="');
const VALUE = word('><v>');
const INLINE = word('><is');
const TEXT = word('><t>');
const END_OF_FORMULA = word('</f>');
const END_OF_VALUE = word('</v>');
const END_OF_TEXT = word('</t>');
const END_OF_INLINE = word('</is');
const END_OF_CELL = word('</c>');

/** Room for the fixed steps between two loops, so that none of them has to look for the end of the bytes. */
const MARGIN = 32;
const NO_MATCH = -1;

/**
 * Nearly every cell is spelled `<c r="B7" s="1" t="s"><v>12</v></c>`, perhaps with a formula or inline text.
 * Matching that whole is several times quicker than going from tag to tag, which remains for all other cells.
 */
export class PlainCell {
  row = 0;
  column = 0;
  style = 0;
  /** The last letter of its name. */
  type = LETTER_N;
  hasFormula = false;
  holds: 'nothing' | 'value' | 'text' = 'nothing';
  /** Where the value or the text stands. */
  start = 0;
  end = 0;

  /** Takes the next cell from the scanner, if it follows at once and is plain. */
  take(xml: XmlScanner): boolean {
    const { bytes, view, position } = xml;
    const limit = xml.limit - MARGIN;
    if (position >= limit || view.getInt32(position, true) !== CELL) return false;
    const tagEnd = this.matchAttributes(bytes, view, position + 4, limit);
    const next = tagEnd === NO_MATCH ? NO_MATCH : this.matchContent(bytes, view, tagEnd, limit);
    if (next === NO_MATCH) return false;
    xml.position = next;
    return true;
  }

  private matchAttributes(bytes: Buffer, view: DataView, from: number, limit: number): number {
    if (bytes[from] !== EQUALS || bytes[from + 1] !== QUOTE) return NO_MATCH;
    let at = from + 2;
    let column = 0;
    let row = 0;
    for (; isLetter(bytes[at]!); at++) column = column * 26 + bytes[at]! - LETTER_A + 1;
    for (; isDigit(bytes[at]!); at++) row = row * 10 + bytes[at]! - ZERO;
    if (column === 0 || row === 0) return NO_MATCH;
    this.column = column - 1;
    this.row = row - 1;
    this.style = 0;
    this.type = LETTER_N;

    while (at < limit && bytes[at++] === QUOTE) {
      const name = view.getInt32(at, true);
      if (name === STYLE) {
        let style = 0;
        for (at += 4; isDigit(bytes[at]!); at++) style = style * 10 + bytes[at]! - ZERO;
        this.style = style;
      } else if (name === TYPE) {
        for (at += 4; bytes[at]! >= LETTER_A; at++) this.type = bytes[at]!;
      } else {
        return at;
      }
    }
    return NO_MATCH;
  }

  private matchContent(bytes: Buffer, view: DataView, tagEnd: number, limit: number): number {
    this.holds = 'nothing';
    this.hasFormula = false;
    if (bytes[tagEnd] === SLASH) return bytes[tagEnd + 1] === GREATER ? tagEnd + 2 : NO_MATCH;
    if (bytes[tagEnd] !== GREATER) return NO_MATCH;

    // From here on, `at` is the place of the last tag's `>`.
    let at = tagEnd;
    if (bytes[at + 2] === LETTER_F && bytes[at + 1] === LESS) {
      at = endOfFormula(bytes, view, at + 3, limit);
      if (at === NO_MATCH) return NO_MATCH;
      this.hasFormula = true;
    }
    const opening = view.getInt32(at, true);
    if (opening === VALUE) {
      this.holds = 'value';
      this.start = at + 4;
      this.end = nextTag(view, at + 4, limit);
      if (this.end === NO_MATCH || view.getInt32(this.end, true) !== END_OF_VALUE) return NO_MATCH;
      at = this.end + 3;
    } else if (opening === INLINE && view.getInt32(at + 4, true) === TEXT) {
      this.holds = 'text';
      this.start = at + 8;
      this.end = nextTag(view, at + 8, limit);
      if (this.end === NO_MATCH || view.getInt32(this.end, true) !== END_OF_TEXT) return NO_MATCH;
      at = this.end + 8;
      if (view.getInt32(this.end + 4, true) !== END_OF_INLINE || bytes[at] !== GREATER) return NO_MATCH;
    }
    return view.getInt32(at + 1, true) === END_OF_CELL ? at + 5 : NO_MATCH;
  }
}

/** The place of the last `>` in `<f>A1+1</f>` or `<f t="shared" si="0"/>`, from just after its name. */
function endOfFormula(bytes: Buffer, view: DataView, from: number, limit: number): number {
  if (bytes[from] !== GREATER && bytes[from] !== SPACE) return NO_MATCH;
  const next = nextTag(view, from, limit);
  if (next === NO_MATCH) return NO_MATCH;
  if (bytes[next - 2] === SLASH && bytes[next - 1] === GREATER) return next - 1;
  return view.getInt32(next, true) === END_OF_FORMULA ? next + 3 : NO_MATCH;
}

function nextTag(view: DataView, from: number, limit: number): number {
  for (let at = from; at < limit; at += 4) {
    const marks = markEqual(view.getInt32(at, true), LESS);
    if (marks !== 0) return at + firstMarked(marks);
  }
  return NO_MATCH;
}

const isLetter = (byte: number): boolean => byte >= LETTER_A && byte < LETTER_A + 26;
const isDigit = (byte: number): boolean => byte >= ZERO && byte < ZERO + 10;
