import type { ContextItem } from '@app/core';

/** The steps to a place in a context, its type first. */
export type Keys = ContextItem['path'];

/** Where the entries that updates append to a list begin: after any that a provider numbers. */
export const APPENDED = 2 ** 52;

export function pathOf(keys: Keys): string {
  return keys.map((key) => `/${typeof key === 'number' && key >= APPENDED ? '-' : key}`).join('');
}

export function isWithin(keys: Keys, outer: Keys): boolean {
  return outer.every((key, index) => key === keys[index]);
}

export function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** A list's entries with their positions as numbers, an object's with its names, and none for anything else. */
export function entriesOf(value: unknown): [string | number, unknown][] {
  if (Array.isArray(value)) return [...(value as unknown[]).entries()];
  return isContainer(value) ? Object.entries(value) : [];
}
