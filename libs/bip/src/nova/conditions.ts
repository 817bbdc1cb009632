import { parseJson } from '@app/core';
import type { DateTime } from 'luxon';
import { unusableBound } from './failures.js';
import type { Condition, Field, Row } from './portal.js';
import { instant } from './read-field.js';
import { scalarText } from './wire.js';

export type Test = (row: Row) => boolean;
type Range = { from?: string | number; to?: string | number };

const YES_OR_NO = new Map([
  ['yes', 'true'],
  ['1', 'true'],
  ['no', 'false'],
  ['0', 'false'],
]);

/** Without case or accents, as MySQL compares by default, and with plain spaces and quotes. */
export const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();

export function testOf(condition: Condition, field: Field, zone: string): Test {
  if ('contains' in condition) {
    const part = folded(condition.contains);
    return ({ cells }) => folded(String(cells[field.name] ?? '')).includes(part);
  }
  if (!('is' in condition || 'isNot' in condition)) return within(condition, field, zone);
  const wanted = 'is' in condition;
  const tests = (wanted ? condition.is : condition.isNot).map((value) => equalTo(value, field, zone));
  return (row) => tests.some((test) => test(row)) === wanted;
}

export function mentions(phrase: string): Test {
  const part = folded(phrase);
  return ({ title, cells }) =>
    [title, ...Object.values(cells)].some((cell) => folded(String(cell ?? '')).includes(part));
}

/** A bare date stands for its whole day in the site's zone. */
export function dayOrInstant(
  field: Field,
  bound: string | number,
  side: keyof Range,
  zone: string,
): DateTime {
  const text = String(bound);
  const time = instant(text, zone);
  if (!time.isValid || !/^\d{4}-\d\d-\d\d/.test(text)) throw unusableBound(field.name, bound);
  if (text.length > 10 && field.type === 'datetime') return time;
  return side === 'from' ? time.startOf('day') : time.endOf('day');
}

function equalTo(value: string, field: Field, zone: string): Test {
  const { name, type, options } = field;
  if (type === 'date' || type === 'datetime' || (type === 'number' && isNumber(value))) {
    return within({ from: value, to: value }, field, zone);
  }
  if (type === 'relation') return ({ keys }) => keys[name] === value;
  const wanted = (type === 'boolean' && YES_OR_NO.get(folded(value))) || folded(value);
  if (type === 'choices') {
    return ({ cells, keys }) =>
      [parseJson(keys[name]) ?? cells[name] ?? []]
        .flat()
        .some((key) => folded(scalarText(key) ?? '') === wanted);
  }
  // One choice's label may be another's stored value.
  const isStored = options?.some((option) => option.value === value);
  return ({ cells, keys }) =>
    (isStored ? [keys[name]] : [keys[name], cells[name]]).some(
      (found) => found !== undefined && folded(String(found ?? '')) === wanted,
    );
}

function within({ from, to }: Range, field: Field, zone: string): Test {
  const isNumeric =
    !field.type.startsWith('date') && [from, to].every((end) => end === undefined || isNumber(end));
  const place = (bound: string | number, side: keyof Range): string | number => {
    if (isNumeric) return Number(bound);
    if (field.type === 'number')
      throw unusableBound(
        field.name,
        [from, to].find((end) => !isNumber(end ?? 0))!,
      );
    const time = dayOrInstant(field, bound, side, zone);
    return field.type === 'datetime' ? time.toMillis() : time.toISODate()!;
  };
  const [low, high] = [
    from === undefined ? from : place(from, 'from'),
    to === undefined ? to : place(to, 'to'),
  ];

  return ({ cells, keys }) => {
    const text = String(keys[field.name] ?? cells[field.name] ?? '');
    if (text === '') return false;
    const value = isNumeric ? Number(text) : field.type === 'datetime' ? Date.parse(text) : text.slice(0, 10);
    return (low === undefined || value >= low) && (high === undefined || value <= high);
  };
}

export const isNumber = (value: string | number): boolean =>
  String(value).trim() !== '' && Number.isFinite(Number(value));
