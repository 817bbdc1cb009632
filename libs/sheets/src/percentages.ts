import type { Column, ReadingNote } from './reading.contract.js';

const LARGEST_FRACTION = 10;

/** A statement's amounts may have one line of percentages among them, which its size gives away. */
export function holdsPercentages({ name, unit, min, max }: Column, notes: ReadingNote[]): boolean {
  const isNoted = notes.some(({ kind, columns }) => kind === 'percentages' && columns?.includes(name));
  const isSmall = [min, max].every((end) => Math.abs(Number(end)) <= LARGEST_FRACTION);
  return isNoted && isSmall && !unit;
}
