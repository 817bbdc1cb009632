import { uniqueName } from '@app/sheets';
import type { SavedParameter, Slot } from '../../saved.contract.js';
import { wordPattern } from '../names.js';
import { mentionsIn } from '../periods/written.js';
import type { Piece } from './read-code.js';

/** Gives slots to the constants and labels of an analysis, and collects its parameters. */
export class Parameters {
  readonly list: SavedParameter[] = [];
  private readonly byKey = new Map<string, SavedParameter>();
  private readonly names: Set<string>;

  constructor(reserved: string[]) {
    this.names = new Set(reserved);
  }

  /** A constant that may be out of date in the next run. */
  addFixed(piece: Piece): void {
    this.add(piece, 'fixed');
  }

  /** A constant that a stored column is tested against. Zero and the empty text only guard a calculation. */
  addFilter(piece: Piece): void {
    const { against, test, value } = piece;
    if (!against || !test || value === '' || (piece.type === 'number' && Number(value) === 0)) return;
    const isHeld = test.isDirect && test.op === '=' && against.column.type === 'text';
    if (piece.type === 'number' && !test.isDirect && !test.through.some((word) => /^(sum|avg)$/.test(word)))
      return;
    this.add(
      piece,
      'filter',
      isHeld ? { table: against.table.name, column: against.column.name } : undefined,
    );
    const listed = this.list.filter(
      ({ among }) => among?.table === against.table.name && among.column === against.column.name,
    );
    if (listed.length > 1 && listed.length >= against.column.distinct)
      for (const parameter of listed) parameter.lists_all = true;
  }

  /** An alias or a caption that names a period, a column or a parameter's value has to follow it. */
  addLabel(piece: Piece, columns: string[]): void {
    const { type, value, isOwnName } = piece;
    if (type !== 'text' && !isOwnName) return;
    const words = [...columns, ...this.list.map((parameter) => parameter.value)];
    if (mentionsIn(value).length > 0 || value.search(wordPattern(words)) >= 0)
      piece.slot = { kind: 'label', as: isOwnName ? 'name' : 'text', value };
  }

  private add(piece: Piece, kind: SavedParameter['kind'], among?: SavedParameter['among']): void {
    const { value, against, test } = piece;
    const as = piece.type as Slot['as'];
    const isPlace = test?.through.some((word) => /^(rank|dense_rank|row_number)$/.test(word));
    const subject = isPlace ? 'rank' : (against?.column.name ?? test?.column ?? 'value');
    const key = JSON.stringify([subject, as, value]);
    if (!this.byKey.has(key)) {
      const name = uniqueName(subject.replaceAll('=', '_'), this.names);
      this.list.push({ name, kind, type: as === 'number' ? 'number' : 'text', value, among });
      this.byKey.set(key, this.list.at(-1)!);
    }
    piece.slot = { kind: 'parameter', as, value: this.byKey.get(key)!.name };
  }
}
