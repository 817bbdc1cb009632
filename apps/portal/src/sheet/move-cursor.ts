import type { KeyboardEvent } from 'react';

export interface Cursor {
  row: number;
  column: number;
}

/** Where a key leads, as in a spreadsheet. Undefined for a key that is not the grid's. */
export function moveCursor(
  { key, ctrlKey, metaKey }: KeyboardEvent,
  from: Cursor,
  last: Cursor,
  pageRows: number,
): Cursor | undefined {
  const step = ctrlKey || metaKey ? Infinity : 1;
  const toEdge = ctrlKey || metaKey ? Infinity : 0;
  const moves: Partial<Record<string, [number, number]>> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-pageRows, 0],
    PageDown: [pageRows, 0],
    Home: [-toEdge, -Infinity],
    End: [toEdge, Infinity],
  };
  const move = moves[key];
  const within = (value: number, most: number): number => Math.max(0, Math.min(most, value));
  return (
    move && { row: within(from.row + move[0], last.row), column: within(from.column + move[1], last.column) }
  );
}
