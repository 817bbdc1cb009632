import { useWindowEvent } from '@mantine/hooks';
import { type MouseEvent, useRef } from 'react';
import type { Range } from './range.js';

interface Cell {
  row: number;
  column: number;
}

interface CellHandlers {
  onMouseDown: (event: MouseEvent) => void;
  onMouseEnter: () => void;
}

/** Selects a range as a spreadsheet does, by dragging from one corner to the other. A mere click selects none. */
export function useRangeDrag(onSelect: (range: Range) => void): (cell: Cell) => CellHandlers {
  const anchor = useRef<Cell>(undefined);
  useWindowEvent('mouseup', () => (anchor.current = undefined));

  return ({ row, column }) => ({
    onMouseDown: ({ button }) => (anchor.current = button === 0 ? { row, column } : undefined),
    onMouseEnter: () => {
      const start = anchor.current;
      if (!start) return;
      onSelect({
        top: Math.min(start.row, row),
        left: Math.min(start.column, column),
        bottom: Math.max(start.row, row),
        right: Math.max(start.column, column),
      });
    },
  });
}
