import type { Grid } from '../grid/grid.js';
import { cellText, Kind } from '../grid/kind.js';
import type { TextPool } from '../grid/text-pool.js';
import { isErrorText, isMissingMarker } from './markers.js';
import { Examples, type Remark } from './remarks.js';

/** The cells of one column of a table, in the order of its rows. */
export class ColumnCells {
  readonly kinds: Uint8Array;
  readonly values: Float64Array;
  readonly texts: TextPool;

  constructor(
    readonly grid: Grid,
    readonly column: number,
    rows: Int32Array,
  ) {
    const source = grid.column(column);
    const first = rows[0] ?? 0;
    const end = first + rows.length;
    const isOneRun = rows.at(-1) === end - 1 && end <= source.kinds.length;

    this.texts = grid.texts;
    this.kinds = isOneRun ? source.kinds.subarray(first, end) : new Uint8Array(rows.length);
    this.values = isOneRun ? source.values.subarray(first, end) : new Float64Array(rows.length);
    if (isOneRun) return;
    for (let at = 0; at < rows.length && rows[at]! < source.kinds.length; at++) {
      this.kinds[at] = source.kinds[rows[at]!]!;
      this.values[at] = source.values[rows[at]!]!;
    }
  }

  get length(): number {
    return this.kinds.length;
  }

  text(at: number): string {
    return cellText(this.kinds[at]!, this.values[at]!, this.texts);
  }

  /** Up to `count` filled cells from all over the column, as text. */
  sample(count: number): string[] {
    const texts: string[] = [];
    const step = Math.ceil(this.length / count);
    for (let at = 0; at < this.length; at += step) {
      while (at < this.length && this.kinds[at] === Kind.Empty) at++;
      if (at < this.length) texts.push(this.text(at));
    }
    return texts;
  }
}

/** The filled cells that one reading of a column has to take as empty. */
export class Misfits {
  readonly markers = new Examples();
  readonly errors = new Examples();
  readonly strays = new Examples();
  /** A stray such as A-102 suggests a column of codes, where a word suggests a remark among values. */
  strayHasDigits = false;

  add(text: string, kind: number): void {
    if (kind === Kind.Error || isErrorText(text)) this.errors.add(text);
    else if (isMissingMarker(text)) this.markers.add(text);
    else {
      this.strays.add(text);
      this.strayHasDigits ||= /\d/.test(text);
    }
  }

  get remarks(): Remark[] {
    return [
      ...this.markers.as('empty_markers'),
      ...this.errors.as('error_cells'),
      ...this.strays.as('stray_cells'),
    ];
  }
}

/** Remembers what was read from each text of the pool, since the same text often stands in many rows. */
export function oncePerText<Result>(texts: TextPool, read: (text: string) => Result): (id: number) => Result {
  const known = new Map<number, Result>();
  return (id) => {
    let result = known.get(id);
    if (result === undefined) {
      result = read(texts.text(id));
      // Past this many, the texts are mostly different and remembering them only costs memory.
      if (known.size < 50_000) known.set(id, result);
    }
    return result;
  };
}
