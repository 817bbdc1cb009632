import { TextPool } from '../grid/text-pool.js';

const ZERO = 0x30;
const ONE = 0x31;
const MAX_LENGTH = 40;

/**
 * Parsing a text takes microseconds, and a column may hold a million different ones. But they come in a few
 * shapes, such as `¥1,111.11`, where each digit but a leading zero is a 1. A shape is parsed once, into a
 * rule that says what to make of the digits of every text with that shape.
 */
export class TextShapes<Rule> {
  /** Of the last text: the number that each run of digits spells, and the one that all of them spell together. */
  readonly runs = new Float64Array(MAX_LENGTH);
  digits = 0;
  private readonly shape = Buffer.alloc(MAX_LENGTH);
  private readonly shapes = new TextPool();
  private readonly rules: (Rule | undefined)[] = [];

  constructor(
    private readonly texts: TextPool,
    private readonly ruleFor: (shape: string) => Rule | undefined,
  ) {}

  ruleOf(id: number): Rule | undefined {
    const start = this.texts.offsets[id]!;
    const length = this.texts.offsets[id + 1]! - start;
    if (length > MAX_LENGTH) return undefined;
    this.takeApart(start, length);
    const shapeId = this.shapes.addBytes(this.shape, 0, length);
    if (shapeId === this.rules.length) this.rules.push(this.ruleFor(this.shapes.text(shapeId)));
    return this.rules[shapeId];
  }

  private takeApart(start: number, length: number): void {
    const { shape, runs } = this;
    const { bytes } = this.texts;
    let digits = 0;
    let count = 0;
    let run = -1;
    for (let at = 0; at < length; at++) {
      const byte = bytes[start + at]!;
      const digit = byte - ZERO;
      if (digit >= 0 && digit <= 9) {
        shape[at] = count === 0 && run < 0 && digit === 0 ? ZERO : ONE;
        run = run < 0 ? digit : run * 10 + digit;
        digits = digits * 10 + digit;
      } else {
        shape[at] = byte;
        if (run >= 0) runs[count++] = run;
        run = -1;
      }
    }
    runs[count] = run;
    this.digits = digits;
  }
}
