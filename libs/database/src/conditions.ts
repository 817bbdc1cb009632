/** The ids are written out, since a statement takes only so many parameters. A null is among none. */
export function notAmong(column: string, ids: Set<number>): string {
  return ids.size > 0 ? `(${column} IS NULL OR ${column} NOT IN (${[...ids].map(Number).join()}))` : '1 = 1';
}

/** The parameters `:start` and `:end`, for a range of time that may be open at either side. */
export function during({ start, end }: { start?: number; end?: number }): { start: number; end: number } {
  return { start: start ?? 0, end: end ?? Number.MAX_SAFE_INTEGER };
}
