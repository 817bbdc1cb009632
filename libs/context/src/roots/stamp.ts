import { lstatSync, type Stats } from 'node:fs';

// File times advance in ticks: a few milliseconds, or up to two seconds where they have no fraction.
const TICK_MS = 50;
const COARSE_TICK_MS = 2000;

/** What tells one version of a file or folder from the next. */
export type Stamp = Pick<Stats, 'ino' | 'size' | 'mtimeMs' | 'ctimeMs'>;

export function isSame(a: Stamp | undefined, b: Stamp | undefined): boolean {
  return a?.ctimeMs === b?.ctimeMs && a?.mtimeMs === b?.mtimeMs && a?.size === b?.size && a?.ino === b?.ino;
}

/** False while another write could still leave the stamp as it is. */
export function isSettled({ ctimeMs }: Stamp): boolean {
  return Math.abs(Date.now() - ctimeMs) > (ctimeMs % 1000 === 0 ? COARSE_TICK_MS : TICK_MS);
}

/** Of a link itself, not of its target. */
export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
