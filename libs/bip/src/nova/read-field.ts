import { parseJson } from '@app/core';
import type { Cell } from '@app/figures';
import { DateTime } from 'luxon';
import { htmlText } from './html-text.js';
import type { Field } from './portal.js';
import { readOptions, scalarText } from './wire.js';

export type WireField = Record<string, unknown>;

const TYPES: [RegExp, Field['type']][] = [
  [/^(belongs|morph)-to-field$/, 'relation'],
  [/multi-?select/, 'choices'],
  [/^(select|badge|status)-field$/, 'choice'],
  [/^boolean-field$/, 'boolean'],
  [/^date(-field)?$/, 'date'],
  [/^date-time(-field)?$/, 'datetime'],
  [/^(textarea|trix|markdown|code|key-value)-field$/, 'long_text'],
  [/^currency-field$/, 'number'],
];

/** How a JSON column comes when its model does not cast it. */
const LIST_OF_IDS = /^\["?\d+"?(, ?"?\d+"?)*\]$/;

export function typeOf({ component, type, value, belongsToId, morphToId }: WireField): Field['type'] {
  const known = TYPES.find(([pattern]) => pattern.test(String(component)))?.[1];
  // With a title and no id, it can only be compared as a text.
  if (known === 'relation' && value && (belongsToId ?? morphToId) === undefined) return 'text';
  if (known) return known;
  if (type === 'number' || typeof value === 'number') return 'number';
  if (typeof value === 'boolean') return 'boolean';
  return Array.isArray(value) || (typeof value === 'string' && LIST_OF_IDS.test(value)) ? 'choices' : 'text';
}

/** What a field shows, and what is stored behind that. */
export function readValue(wire: WireField, zone: string): { cell: Cell; key?: string } {
  const type = typeOf(wire);
  if (type === 'choices') return readChoices(wire);
  const stored = scalarText(wire.value);
  const shown = scalarText(wire.displayedAs) ?? stored ?? structured(wire.value);
  if (type === 'relation')
    return { cell: shown ?? null, key: scalarText(wire.belongsToId ?? wire.morphToId) };
  if (shown === undefined) return { cell: null };
  if (stored === undefined) return { cell: plain(shown, wire) };

  switch (type) {
    case 'choice':
      return readChoice(wire, stored);
    case 'number':
      return { cell: exactNumber(stored) };
    case 'boolean':
      return { cell: stored === 'true' || stored === '1' };
    case 'date':
      return { cell: /^\d{4}-\d\d-\d\d/.exec(stored)?.[0] ?? stored };
    case 'datetime':
      return { cell: instant(stored, zone).toISO({ suppressMilliseconds: true }) ?? stored };
    default:
      return { cell: plain(shown, wire), key: shown === stored ? undefined : stored };
  }
}

/** A time with no offset, as Nova 3 writes it, is in the site's zone. */
export const instant = (text: string, zone: string): DateTime =>
  DateTime.fromISO(text.replace(' ', 'T'), { zone });

function readChoice(wire: WireField, stored: string): { cell: Cell; key: string } {
  const options = readOptions(wire.options);
  // Nova 3 overwrites the value with its label.
  const option =
    options.find(({ value }) => value === stored) ?? options.find(({ label }) => label === stored);
  const label = option?.label ?? scalarText(wire.displayedAs ?? wire.label) ?? stored;
  return { cell: label, key: option?.value ?? stored };
}

function readChoices({ value, options }: WireField): { cell: Cell; key?: string } {
  const list = typeof value === 'string' ? (parseJson(value) ?? value) : value;
  const keys = [list].flat().flatMap((item) => scalarText(item) ?? structured(item) ?? []);
  if (keys.length === 0) return { cell: null };
  const labels = new Map(readOptions(options).map((option) => [option.value, option.label]));
  return { cell: keys.map((key) => labels.get(key) ?? key).join(', '), key: JSON.stringify(keys) };
}

/** A decimal that a double would round stays text. */
function exactNumber(text: string): Cell {
  const shortest = /^-?\d+\.\d+$/.test(text) ? text.replace(/\.?0+$/, '') : text;
  return Number.isFinite(Number(text)) && String(Number(text)) === shortest ? Number(text) : text;
}

const structured = (value: unknown): string | undefined =>
  typeof value === 'object' && value !== null ? JSON.stringify(value) : undefined;

const plain = (text: string, { asHtml, component }: WireField): Cell =>
  (asHtml === true || component === 'trix-field' ? htmlText(text) : text) || null;
