import { clip } from '@app/core';
import type { Cell } from '@app/figures';

const MAX_CELL_LENGTH = 2000;

/** A result holds only the start of a long text. A download has all of it. */
export const cutCell = (text: string): string => clip(text, MAX_CELL_LENGTH);

/** A cut that would split a character comes one unit earlier. */
export const mayBeCut = (cell: Cell): boolean =>
  typeof cell === 'string' && cell.length >= MAX_CELL_LENGTH - 1 && cell.endsWith('…');
