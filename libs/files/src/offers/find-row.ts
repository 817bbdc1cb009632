import type { RawGrid } from '@app/sheets/reading.contract.js';

export type GridRow = RawGrid['rows'][number];

/** Such as -1,234.50, (1.234,5) or ¥12, but no date. */
export const AMOUNT = /^[^\p{L}\d]*(\d+|\d{1,3}([.,' ]\d{3})+)([.,]\d+)?[^\p{L}\d]*$/u;
export const LETTER = /\p{L}/u;
const MONTH =
  /\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)\b/gi;

/** Next month's file says 4月 or April where this one says 3月 or March. */
export const timeless = (text: string): string => text.replace(/\p{Nd}+/gu, '#').replace(MONTH, '#');

export const rowAt = (grid: RawGrid, number: number): GridRow | undefined =>
  grid.rows.find(({ row }) => row === number);

export const filledCells = ({ cells }: GridRow): string[] => cells.map((cell) => cell.trim()).filter(Boolean);

/** What a row says apart from its amounts. The first cell always counts, as it may be an id, and so do bare numbers. */
function wording(row: GridRow): string {
  const cells = filledCells(row);
  const hasWords = cells.some((cell) => LETTER.test(cell));
  return cells.filter((cell, index) => index === 0 || !hasWords || !AMOUNT.test(cell)).join('\n');
}

/** The row of `next` that says what row `number` of `earlier` says, if there is no doubt which that is. */
export function findRow(number: number, earlier: RawGrid, next: RawGrid): GridRow | undefined {
  const row = rowAt(earlier, number);
  if (!row || !wording(row)) return undefined;

  const onlyMatch = (key: (row: GridRow) => string): GridRow | undefined => {
    const wanted = key(row);
    const [before, now] = [earlier, next].map(({ rows }) => rows.filter((other) => key(other) === wanted));
    return before?.length === 1 && now?.length === 1 ? now[0] : undefined;
  };

  // An excerpt may hide more rows like it, and other digits may mean another record.
  // Such a match must also stand as far from the top or the bottom, as an opening balance or a footer does.
  const same = onlyMatch(wording);
  if (same && isWhole(earlier) && isWhole(next)) return same;
  const like = same ?? onlyMatch((other) => timeless(wording(other)));
  if (!like) return undefined;
  return like.row === number || next.row_count - like.row === earlier.row_count - number ? like : undefined;
}

const isWhole = ({ rows, row_count }: RawGrid): boolean => rows.length >= row_count;
