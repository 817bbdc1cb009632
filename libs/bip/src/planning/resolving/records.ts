import { clip } from '@app/core';
import type { Option, Portal, Row } from '../../nova/portal.js';
import type { KnownResource } from '../catalog.js';
import type { Source } from '../plan.js';
import { Unresolved } from '../refusals.js';
import { keyOf, misspelt, wordsOf } from '../words.js';
import type { Dialogue } from './dialogue.js';

const TITLES = /^(?:dr|prof|mr|mrs|ms)\b\.? */i;
const TELLING_FIELDS = ['department', 'designation', 'batch'];

export interface Found extends Option {
  resource: KnownResource;
  row: Row;
  /** 0 for the very name, 1 for some of its words, and 2 for a likely typo. */
  distance: number;
}

export async function rowsOf(portal: Portal, { within, wording, ...query }: Source): Promise<Row[]> {
  const { rows, gap } = await portal.scan(query);
  if (gap && rows.length === 0)
    throw new Unresolved({
      en: 'Only a part of the list could be read, and the record was not in that part.',
      zh: '只读取到部分列表，其中没有该记录。',
    });
  if (!within) return rows;
  const ids = new Set((await rowsOf(portal, within.source)).map(({ id }) => id));
  return rows.filter(({ keys }) => ids.has(keys[within.field] ?? ''));
}

type Finder = (portal: Portal, resource: KnownResource, source: Source, name: string) => Promise<Found[]>;

/** The search takes one phrase as it is, so shorter ones follow, for other spacing and for typos. */
export const bySearch: Finder = async (portal, resource, source, words) => {
  const name = words.replace(TITLES, '').toLowerCase();
  const [longest] = wordsOf(name).toSorted((a, b) => b.length - a.length);
  if (!longest) return [];
  for (const search of new Set([name, longest, /^[a-z]{5,}$/.test(longest) ? longest.slice(0, 3) : name])) {
    const found = matches(resource, await rowsOf(portal, { ...source, search }), name);
    if (found.length > 0) return found;
  }
  return [];
};

/** The search may not cover roll numbers, codes and addresses. */
export const byIdentifier: Finder = async (portal, resource, source, name) => {
  if (!/^\S*[\d@]\S*$/.test(name) || !resource.namedBy) return [];
  return matches(resource, await rowsOf(portal, source), name);
};

function matches(resource: KnownResource, rows: Row[], name: string): Found[] {
  return nearest(
    rows.flatMap((row) => {
      const distance = distanceOf(name, namesIn(resource, row));
      return distance === undefined ? [] : foundOf(resource, row, distance);
    }),
  );
}

export function foundOf(resource: KnownResource, row: Row, distance: number): Found {
  return { resource, row, distance, value: `${resource.key}/${row.id}`, label: describe(resource, row) };
}

/** A likely typo is never taken without asking. */
export async function oneOf(found: Found[], words: string, dialogue: Dialogue): Promise<Found> {
  return found.length === 1 && found[0]!.distance < 2 ? found[0]! : dialogue.which(words, found);
}

export function nearest(found: Found[]): Found[] {
  const least = Math.min(...found.map(({ distance }) => distance));
  return found.filter(({ distance }) => distance === least);
}

/** Enough to tell namesakes apart. */
export function describe(resource: KnownResource, row: Row): string {
  const naming = resource.namedBy?.slice(0, 2) ?? [];
  const [name, ...rest] = [...naming, ...TELLING_FIELDS, resource.dateField ?? ''].map(
    (field) => row.cells[field],
  );
  const parts = naming.length > 0 && name ? [name, ...rest] : [row.title, `#${row.id}`];
  return clip(parts.filter(Boolean).join(' · '), 200);
}

function namesIn(resource: KnownResource, { title, cells }: Row): string[] {
  const names = (resource.namedBy ?? []).flatMap((field) => (cells[field] ? String(cells[field]) : []));
  return (names.length > 0 ? names : [title]).map((name) => name.replace(TITLES, ''));
}

function distanceOf(name: string, names: string[]): number | undefined {
  if (names.some((own) => keyOf(own) === keyOf(name))) return 0;
  // The rounds of an event have its code with .1 and .2 after it.
  const held = names.flatMap(wordsOf).flatMap((word) => [word, word.replace(/\.\d+$/, '')]);
  const missing = wordsOf(name).filter((word) => !held.includes(word));
  if (missing.length === 0) return 1;
  return missing.every((word) => misspelt(word, held)) ? 2 : undefined;
}
