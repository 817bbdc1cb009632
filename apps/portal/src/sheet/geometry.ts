import type { Column } from '@app/sheets/reading.contract.js';

export const ROW_HEIGHT = 30;
export const HEADER_HEIGHT = 46;
const SPARE_ROWS = 12;
const SPARE_WIDTH = 300;
// Browsers cap an element's height. Past this, a pixel of the scrollbar stands for several of the table.
const TALLEST = 8_000_000;

export interface Viewport {
  top: number;
  left: number;
  width: number;
  height: number;
}

/** From `first` up to, but without, `end`. */
export interface Span {
  first: number;
  end: number;
}

export interface RowWindow extends Span {
  /** Of what is scrolled. */
  height: number;
  /** Pixels of the table for each of the scrollbar. */
  scale: number;
  /** Where the first of these rows stands in what is scrolled. */
  top: number;
}

export function rowWindow(rows: number, viewport: Viewport): RowWindow {
  const inView = viewport.height - HEADER_HEIGHT;
  const height = Math.min(rows * ROW_HEIGHT, TALLEST);
  const scale = height < rows * ROW_HEIGHT ? (rows * ROW_HEIGHT - inView) / (height - inView) : 1;
  const scrolled = viewport.top * scale;
  const end = Math.min(rows, Math.ceil((scrolled + inView) / ROW_HEIGHT) + SPARE_ROWS);
  const first = Math.max(0, Math.min(end, Math.floor(scrolled / ROW_HEIGHT)) - SPARE_ROWS);
  return { first, end, height, scale, top: first * ROW_HEIGHT - scrolled + viewport.top };
}

/** Where each column begins, and where the last one ends. The row numbers come before the first. */
export function columnEdges(columns: Column[], lastRow: number): number[] {
  const edges = [24 + 8 * String(lastRow).length];
  for (const { name, unit = '', min, max, samples = [] } of columns) {
    const widest = Math.max(
      ...[name, `AA · ${unit}`, min ?? '', max ?? '', ...samples].map((text) => widthOf(text)),
    );
    edges.push(edges.at(-1)! + Math.min(280, Math.max(84, widest + 36)));
  }
  return edges;
}

const widthOf = (text: string): number => 8 * text.length + 6 * text.replace(/[ -~]/g, '').length;

export function columnWindow(edges: number[], { left, width }: Viewport): Span {
  const at = (x: number): number => edges.findLastIndex((edge) => edge <= x);
  return {
    first: Math.max(0, at(left - SPARE_WIDTH)),
    end: Math.min(edges.length - 1, at(left + width + SPARE_WIDTH) + 1),
  };
}

export const indexesOf = ({ first, end }: Span): number[] =>
  Array.from({ length: end - first }, (_, at) => first + at);
