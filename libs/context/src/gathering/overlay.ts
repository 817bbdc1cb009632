import type { ContextItem } from '@app/core';
import { APPENDED, isWithin, type Keys } from './keys.js';

/** What an update put at a place, the fullest form first. With no form, it removed what was there. */
export interface OverlayEntry {
  keys: Keys;
  forms: unknown[];
}

/** Never changed: an update makes a new one, so its id stands for its content. */
export interface Overlay {
  id: string;
  entries: OverlayEntry[];
}

export function withEntry(entries: OverlayEntry[], entry: OverlayEntry): OverlayEntry[] {
  if (entry.keys.at(-1) !== '-') return [...entries.filter(({ keys }) => !isWithin(keys, entry.keys)), entry];
  const taken = entries.map(({ keys }) => keys.at(-1)).filter((key) => typeof key === 'number');
  const next = Math.max(APPENDED - 1, ...taken) + 1;
  return [...entries, { ...entry, keys: entry.keys.with(-1, next) }];
}

/** The entries of one type, with their places within its part. */
export function entriesFor(type: string, entries: OverlayEntry[]): OverlayEntry[] {
  return entries
    .filter(({ keys }) => keys[0] === type)
    .map(({ keys, forms }) => ({ keys: keys.slice(1), forms }));
}

/** What the caller put in counts as named, as a buffer that is open in an editor would be. */
export function overlaid(items: ContextItem[], entries: OverlayEntry[]): ContextItem[] {
  return [
    ...items.filter(({ path }) => !entries.some(({ keys }) => isWithin(path, keys))),
    ...entries
      .filter(({ forms }) => forms.length > 0)
      .map(({ keys, forms }) => ({ path: keys, renderings: forms.map((form) => () => form), named: true })),
  ];
}
