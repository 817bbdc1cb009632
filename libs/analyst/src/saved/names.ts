import { escapePattern } from '@app/core';
import type { Catalog, CatalogTable } from '../catalog.js';

export const sameName = (one: string, other = ''): boolean => one.toLowerCase() === other.toLowerCase();

export function everyTable({ tables, longTables }: Catalog): CatalogTable[] {
  return [...tables, ...tables.flatMap(({ totals }) => totals ?? []), ...longTables];
}

/** The name of the parameter that says which table takes the place of a recipe's table. */
export const sheetParameter = (index: number): string => (index === 0 ? 'sheet' : `sheet_${index + 1}`);

/** Finds any of the words, but not inside a longer Latin word or number. */
export function wordPattern(words: string[]): RegExp {
  const patterns = words
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length)
    .map((word) => {
      const before = /^[a-z\d]/i.test(word) ? String.raw`(?<![a-z\d%])` : '';
      const after = /[a-z\d]$/i.test(word) ? String.raw`(?![a-z\d])` : '';
      return before + escapePattern(word) + after;
    });
  return new RegExp(patterns.join('|') || '(?!)', 'gi');
}
