import { firstMarked, markBelow, markEqual, viewOf } from '../../grid/words.js';

const TAB = 0x09;
const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
export const QUOTE = 0x22;
export const EQUALS = 0x3d;
const BACKSLASH = 0x5c;

/** A byte that UTF-8 never holds. */
export const NO_DELIMITER = 0xff;

/** How a field was written. */
export const Quoting = {
  None: 0,
  Quoted: 1,
  /** Quoted, with doubled quotes inside. */
  Doubled: 2,
  /** It opens with a quote, and then breaks the rules. Its inner quotes are part of its text. */
  Stray: 3,
  /** It opens with a quote, and the file holds no other. */
  Unclosed: 4,
} as const;

/** Walks over delimited UTF-8. It describes the current field in its own properties, to allocate nothing. */
export class FieldScanner {
  /** Where the next field starts. */
  position = 0;
  /** The field's text lies from `start` up to `end`, without the quotes around it. */
  start = 0;
  end = 0;
  quoting: number = Quoting.None;
  endsRow = true;
  /** The line feeds inside a quoted field. */
  lineBreaks = 0;
  private readonly view: DataView;
  private readonly length: number;

  constructor(
    private readonly bytes: Buffer,
    private readonly delimiter: number,
  ) {
    this.view = viewOf(bytes);
    this.length = bytes.length;
  }

  /** Moves to the next field, if there is one. */
  next(): boolean {
    const { position, delimiter } = this;
    if (position >= this.length && this.endsRow) return false;
    this.lineBreaks = 0;

    // Most fields are plain, or quoted with nothing special inside.
    const first = this.byteAt(position);
    const isQuoted = first === QUOTE;
    this.quoting = isQuoted ? Quoting.Quoted : Quoting.None;
    this.start = isQuoted ? position + 1 : position;
    this.end = this.nextStop(this.start, isQuoted ? QUOTE : delimiter);
    let stop = isQuoted && this.byteAt(this.end) === QUOTE ? this.end + 1 : this.end;
    let ending = this.byteAt(stop);
    const isWhole = isQuoted ? stop > this.end : first !== SPACE && first !== EQUALS;
    if (!isWhole || (ending !== delimiter && ending !== LF && ending !== CR)) {
      stop = this.scanCarefully(position);
      ending = this.byteAt(stop);
    }

    this.endsRow = ending !== delimiter;
    this.position = ending === CR && this.byteAt(stop + 1) === LF ? stop + 2 : stop + 1;
    return true;
  }

  /** The place of the next `wanted` byte, tab, line end or other low control character, or the file's end. */
  private nextStop(from: number, wanted: number): number {
    const { view, length } = this;
    let at = from;
    for (; at + 4 <= length; at += 4) {
      const word = view.getInt32(at, true);
      const marks = markEqual(word, wanted) | markBelow(word, CR + 1);
      if (marks !== 0) return at + firstMarked(marks);
    }
    while (this.byteAt(at) !== wanted && this.byteAt(at) > CR) at++;
    return at;
  }

  /** Like the other scans, it returns the place of the delimiter or line end after the field. */
  private scanCarefully(position: number): number {
    const first = this.skipBlanks(position);
    const byte = this.byteAt(first);
    if (byte === QUOTE) return this.scanQuoted(first);
    return this.scanPlain(position, byte === EQUALS ? this.skipFormulaText(first) : first, Quoting.None);
  }

  private scanPlain(start: number, from: number, quoting: number): number {
    let at = this.nextStop(from, this.delimiter);
    while (!this.endsField(at)) at = this.nextStop(at + 1, this.delimiter);
    this.start = start;
    this.end = at;
    this.quoting = quoting;
    return at;
  }

  private scanQuoted(opening: number): number {
    const { bytes } = this;
    let quoting: number = Quoting.Quoted;
    let lineBreaks = 0;
    for (let at = opening + 1; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === LF) lineBreaks++;
      if (byte !== QUOTE) continue;
      if (this.byteAt(at + 1) === QUOTE) {
        quoting = Quoting.Doubled;
        at++;
      } else if (this.closesField(at)) {
        this.lineBreaks = lineBreaks;
        return this.enclose(opening, at, quoting);
      } else {
        return this.scanStray(opening, at);
      }
    }
    return this.scanPlain(opening, opening, Quoting.Unclosed);
  }

  /** In `"a 5" nail, bent"` the writer did not double a quote. In `"Best" shop` it quoted nothing at all. */
  private scanStray(opening: number, stray: number): number {
    for (let at = stray; !this.endsLine(at); at++) {
      if (this.bytes[at] !== QUOTE || this.bytes[at - 1] === BACKSLASH) continue;
      if (this.opensField(at)) break;
      if (this.closesField(at)) return this.enclose(opening, at, Quoting.Stray);
    }
    const isPair = !this.opensField(stray) && this.quoteInLine(opening + 1) === stray;
    return this.scanPlain(opening, isPair ? stray : opening, Quoting.Stray);
  }

  private enclose(opening: number, closing: number, quoting: number): number {
    this.start = opening + 1;
    this.end = closing;
    this.quoting = quoting;
    return this.skipBlanks(closing + 1);
  }

  /** A delimiter inside `="1,5"` does not end the field. */
  private skipFormulaText(equals: number): number {
    const closing = this.byteAt(equals + 1) === QUOTE ? this.quoteInLine(equals + 2) : -1;
    return closing >= 0 && this.closesField(closing) ? closing : equals;
  }

  private quoteInLine(from: number): number {
    for (let at = from; !this.endsLine(at); at++) if (this.bytes[at] === QUOTE) return at;
    return -1;
  }

  private opensField(quote: number): boolean {
    let at = quote - 1;
    while (this.isBlank(this.byteAt(at))) at--;
    return this.endsField(at);
  }

  private closesField(quote: number): boolean {
    return this.endsField(this.skipBlanks(quote + 1));
  }

  private skipBlanks(from: number): number {
    let at = from;
    while (this.isBlank(this.byteAt(at))) at++;
    return at;
  }

  private isBlank(byte: number): boolean {
    return (byte === SPACE || byte === TAB) && byte !== this.delimiter;
  }

  private endsField(at: number): boolean {
    return this.byteAt(at) === this.delimiter || this.endsLine(at);
  }

  private endsLine(at: number): boolean {
    const byte = this.byteAt(at);
    return byte === LF || byte === CR;
  }

  /** The file's end counts as a line end. Reading past it would also cost the optimised code. */
  private byteAt(at: number): number {
    return at < this.length ? this.bytes[at]! : LF;
  }
}
