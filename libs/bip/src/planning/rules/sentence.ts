import type { Piece } from './pieces.js';

type Kind = Piece['kind'];
export type PieceOf<Wanted extends Kind> = Piece & { kind: Wanted };

const GLUE: Kind[] = ['filler', 'in', 'of', 'past', 'timed', 'now'];

/** A question's pieces, each of which a rule must take before the question counts as understood. */
export class Sentence {
  private readonly taken = new Set<Piece>();

  constructor(
    readonly text: string,
    readonly pieces: Piece[],
  ) {}

  has(...kinds: Kind[]): boolean {
    return this.pieces.some(({ kind }) => kinds.includes(kind));
  }

  /** Those of these kinds that no rule has taken. */
  free<Wanted extends Kind>(...kinds: Wanted[]): PieceOf<Wanted>[] {
    return this.pieces.filter((piece): piece is PieceOf<Wanted> => this.isFree(piece, ...kinds));
  }

  isFree<Wanted extends Kind>(piece: Piece | undefined, ...kinds: Wanted[]): piece is PieceOf<Wanted> {
    return piece !== undefined && !this.taken.has(piece) && (kinds as Kind[]).includes(piece.kind);
  }

  take(...pieces: Piece[]): void {
    for (const piece of pieces) this.taken.add(piece);
  }

  release(...pieces: Piece[]): void {
    for (const piece of pieces) this.taken.delete(piece);
  }

  takeAll(...kinds: Kind[]): boolean {
    const pieces = this.free(...kinds);
    this.take(...pieces);
    return pieces.length > 0;
  }

  /** The very next piece, to the left with -1. */
  touching(piece: Piece, step: 1 | -1): Piece | undefined {
    return this.pieces[this.pieces.indexOf(piece) + step];
  }

  /** The next piece that is more than glue. */
  beside(piece: Piece, step: 1 | -1): Piece | undefined {
    const next = this.touching(piece, step);
    return next && GLUE.includes(next.kind) ? this.beside(next, step) : next;
  }

  /** The words from the first unknown one to the last. A name takes in those that touch it, as in "National Robot Race 2027". */
  unknown(asName: boolean): Piece[] {
    const unknown = this.free('unknown');
    let [first, last]: (Piece | undefined)[] = [unknown[0], unknown.at(-1)];
    if (!first || !last) return [];
    const isPart = (piece: Piece | undefined): piece is Piece =>
      asName &&
      piece !== undefined &&
      (['value', 'number', 'period'].includes(piece.kind) || piece.text === 'A');
    for (let next = this.touching(first, -1); isPart(next); next = this.touching(next, -1)) first = next;
    for (let next = this.touching(last, 1); isPart(next); next = this.touching(next, 1)) last = next;
    return this.pieces.slice(this.pieces.indexOf(first), this.pieces.indexOf(last) + 1);
  }

  /** Takes a run of pieces, and gives its words as they were written. */
  quote(run: Piece[]): string {
    this.take(...run);
    return this.text.slice(run[0]!.start, run.at(-1)!.end);
  }

  get refersBack(): boolean {
    return this.has('them', 'again') || this.pieces[0]?.kind === 'and';
  }

  get unread(): Piece[] {
    return this.pieces.filter((piece) => !this.taken.has(piece) && !GLUE.includes(piece.kind));
  }
}
