import { z } from 'zod';
import { dayOrInstant, folded } from './conditions.js';
import type { Condition, Field, Filter } from './portal.js';
import { nameFromLabel, parsed, readOptions } from './wire.js';

type Value = string | number | boolean | (string | number | null)[];

/** A condition as it is sent to the portal. */
export interface Applied {
  condition: Condition;
  filter: Filter;
  value: Value;
}

// MultiSelect is left out: its JSON comparison misses an id that is stored as a string.
const TYPES = new Map<string, Field['type']>([
  ['Text', 'text'],
  ['Email', 'text'],
  ['Textarea', 'long_text'],
  ['Select', 'choice'],
  ['Enum', 'choice'],
  ['Boolean', 'boolean'],
  ['Number', 'number'],
  ['Date', 'date'],
  ['DateTime', 'datetime'],
  ['resource', 'relation'],
]);

export const NO_SUCH_VALUE = String(2 ** 31 - 1);

const filtersSchema = z.array(
  z.object({
    class: z.string(),
    name: z.string().catch(''),
    component: z.string().catch(''),
    options: z.unknown().optional(),
    field: z.object({ options: z.unknown().optional() }).nullish().catch(null),
  }),
);

/** The filters whose meaning can be told. */
export function readFilters(json: unknown): Filter[] {
  return parsed(filtersSchema, json).flatMap(({ class: key, name: label, component, ...wire }): Filter[] => {
    const options = readOptions(wire.field?.options ?? wire.options);
    const [kind = '', ...rest] = key.split(':');
    const [type, name] = [TYPES.get(kind), rest.at(-1)];
    if (type && name) {
      const more = {
        ...(options.length > 0 && { options }),
        ...(type === 'relation' && { related: rest[0] }),
      };
      return [{ key, isCoded: false, field: { name, label: label || name, type, ...more } }];
    }
    if (name || component !== 'select-filter') return [];
    const bare = nameFromLabel(label).replace(/^(filter_)?(by_)?|_filter$/g, '');
    return [{ key, isCoded: true, field: { name: bare, label, type: 'choice', options } }];
  });
}

/** The conditions that a filter can express. A field's own filter goes before one that the portal coded. */
export function applicable(conditions: Condition[], filters: Filter[], zone: string): Applied[] {
  const applied = new Map<string, Applied>();
  for (const condition of conditions) {
    const fitting = filters.filter(({ field }) => field.name === condition.field);
    const filter = fitting.find(({ isCoded }) => !isCoded) ?? fitting[0];
    const value = filter && valueFor(condition, filter, zone);
    if (filter && value !== undefined && !applied.has(filter.key)) {
      applied.set(filter.key, { condition, filter, value });
    }
  }
  return [...applied.values()];
}

/** The same filter with a value that none of its rows can have. */
export function contrary(applied: Applied): Applied {
  const values: Partial<Record<Field['type'], Value>> = {
    boolean: !applied.value,
    number: [2 ** 31 - 1, 2 ** 31 - 1],
    date: ['1901-01-01', '1901-01-01'],
    datetime: ['1971-01-01T00:00:00Z', '1971-01-01T00:00:00Z'],
  };
  return { ...applied, value: values[applied.filter.field.type] ?? NO_SUCH_VALUE };
}

/** As nobody stores it, so that a database that tells cases apart finds nothing, and not just some of the rows. */
export const inOddCase = (text: string): string =>
  text.replace(/[a-z]/gi, (letter, at: number) =>
    at % 2 === 0 ? letter.toLowerCase() : letter.toUpperCase(),
  );

export function encodeFilters(applied: Applied[], majorVersion: number): string | undefined {
  if (applied.length === 0) return undefined;
  const entries = applied.map(({ filter: { key }, value }) =>
    majorVersion < 4 ? { class: key, value } : { [key]: value },
  );
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return btoa(JSON.stringify(entries).replace(/[\u0080-\uffff]/g, escape));
}

function valueFor(condition: Condition, filter: Filter, zone: string): Value | undefined {
  if ('isNot' in condition || 'contains' in condition) return undefined;
  if (!('is' in condition)) return rangeFor(filter.field, condition, zone);
  const [value] = condition.is;
  if (condition.is.length !== 1 || !value?.trim()) return undefined;

  const { type, options } = filter.field;
  if (options) {
    const option =
      options.find((one) => one.value === value) ??
      options.find((one) => folded(one.value) === folded(value));
    return option?.value;
  }
  if (type === 'boolean') return { true: true, false: false }[value];
  if (type === 'relation') return /^[1-9]\d{0,14}$/.test(value) ? Number(value) : value;
  if (type === 'choice') return value;
  // A code or an address has one spelling.
  if (type === 'text' || type === 'long_text') return /^\S*[\d@]\S*$/.test(value) ? value : inOddCase(value);
  return rangeFor(filter.field, { from: value, to: value }, zone);
}

function rangeFor(
  field: Field,
  { from, to }: { from?: string | number; to?: string | number },
  zone: string,
): Value | undefined {
  if (!['number', 'date', 'datetime'].includes(field.type)) return undefined;
  const end = (bound: string | number | undefined, side: 'from' | 'to'): string | number | null => {
    if (bound === undefined) return null;
    if (field.type === 'number') return Number(bound);
    const time = dayOrInstant(field, bound, side, zone);
    return field.type === 'date'
      ? time.toISODate()
      : time.startOf('second').toISO({ suppressMilliseconds: true });
  };
  const range = [end(from, 'from'), end(to, 'to')];
  // Nova ignores a range whose ends are both null or 0.
  return range.some(Boolean) && !range.some(Number.isNaN) ? range : undefined;
}
