import { z } from 'zod';
import { unreadable } from './failures.js';
import type { Field, Row } from './portal.js';
import { readValue, typeOf, type WireField } from './read-field.js';
import { isRecord, nameFromLabel, pageSizesSchema, parsed, readOptions, scalarText } from './wire.js';

export interface Rows {
  fields: Field[];
  rows: Row[];
}

export interface Paging {
  total?: number;
  sizes: number[];
  /** Undefined where the portal does not say. */
  hasMore?: boolean;
}

const COMPUTED = 'ComputedField';
const HOLDS_NO_VALUE = /^(has-|heading-|password-|(belongs-to|morph|morph-to)-many)/;
const PERMISSION = /^authorizedTo/;

// Checked loosely and read by hand: a long list has tens of thousands of fields, of any add-on's making.
const recordSchema = z.custom<Record<string, unknown>>(isRecord);
const rowsSchema = z.union([z.array(recordSchema), recordSchema.transform((row) => [row])]);
const whole = z.coerce.number().int().min(0).nullish();
const pagingSchema = z.object({
  total: whole,
  meta: z.object({ total: whole }).nullish().catch(null),
  links: z.object({ next: z.string().nullish() }).nullish().catch(null),
  per_page_options: pageSizesSchema,
  next_page_url: z.string().nullish(),
  nextPageUrl: z.string().nullish(),
});

/** The rows of a list, or the one row of a detail. */
export function readRows(json: unknown, zone: string): Rows {
  const reply = parsed(recordSchema, json);
  const found = parsed(rowsSchema, reply.resources ?? reply.resource ?? reply.data).map((row) => ({
    row,
    named: named(wireFields(row.fields ?? row.attributes ?? row)),
  }));
  return {
    fields: describeAll(found.flatMap((one) => one.named)),
    rows: found.map(({ row, named }) => readRow({ title: reply.title, ...row }, named, zone)),
  };
}

/** The address of the next page has lost our query and may name another host, so it serves only as a flag. */
export function readPaging(json: unknown): Paging {
  const paging = parsed(pagingSchema, json);
  const next = [paging.next_page_url, paging.nextPageUrl, paging.links?.next].find(
    (url) => url !== undefined,
  );
  return {
    total: paging.total ?? paging.meta?.total ?? undefined,
    sizes: paging.per_page_options,
    hasMore: next === undefined ? undefined : Boolean(next),
  };
}

/** Each field once. An empty cell looks like text, so any other type counts for more. */
export function mergeFields(fields: Field[]): Field[] {
  const merged = new Map<string, Field>();
  for (const field of fields) {
    const known = merged.get(field.name);
    if (!known) merged.set(field.name, field);
    else
      merged.set(field.name, { ...field, ...known, type: known.type === 'text' ? field.type : known.type });
  }
  return [...merged.values()];
}

function readRow(row: Record<string, unknown>, fields: [string, WireField][], zone: string): Row {
  const values = fields.map(([name, wire]) => ({ name, ...readValue(wire, zone) }));
  const cells = Object.fromEntries(values.map(({ name, cell }) => [name, cell]));
  const keys = Object.fromEntries(
    values.flatMap(({ name, key }) => (key === undefined ? [] : [[name, key]])),
  );
  const id = scalarText(isRecord(row.id) ? row.id.value : row.id) ?? scalarText(cells.id);
  if (id === undefined) throw unreadable();
  return { id, title: scalarText(row.title) ?? scalarText(cells.name) ?? id, cells, keys };
}

function wireFields(fields: unknown): WireField[] {
  if (isRecord(fields)) {
    return Object.entries(fields).flatMap(([attribute, value]) =>
      PERMISSION.test(attribute) ? [] : [{ attribute, ...fromAttribute(value) }],
    );
  }
  return (Array.isArray(fields) ? fields : [])
    .filter(isRecord)
    .flatMap((field) => (Array.isArray(field.lines) ? wireFields(field.lines) : [field]))
    .filter(({ component }) => !HOLDS_NO_VALUE.test(String(component)));
}

/** A bare attribute has no component to tell its kind, so its value must. */
function fromAttribute(value: unknown): WireField {
  if (isRecord(value)) {
    const title = value.name ?? value.title;
    if (value.id !== undefined && title !== undefined)
      return { component: 'belongs-to-field', value: title, belongsToId: value.id };
  }
  const [date, time] = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d\S*)?$/.exec(scalarText(value) ?? '') ?? [];
  return date ? { component: time ? 'date-time-field' : 'date-field', value } : { value };
}

/** A computed field is named after its label, and never takes the name of a stored one. */
function named(fields: WireField[]): [string, WireField][] {
  const stored = new Set(fields.map(({ attribute }) => attribute));
  const taken = new Set<string>();
  return fields.map((field) => {
    const attribute = field.attribute === COMPUTED ? undefined : scalarText(field.attribute);
    const base = attribute ?? nameFromLabel(scalarText(field.name) ?? '');
    let name = base;
    for (let n = 2; taken.has(name) || (name !== attribute && stored.has(name)); n++) name = `${base}_${n}`;
    taken.add(name);
    return [name, field];
  });
}

function describeAll(fields: [string, WireField][]): Field[] {
  const telling = new Map<string, WireField>();
  for (const [name, wire] of fields) {
    if ((telling.get(name)?.value ?? null) === null) telling.set(name, wire);
  }
  return [...telling].map(([name, wire]) => {
    const [type, options] = [typeOf(wire), readOptions(wire.options)];
    // The rows of a MorphTo point to different resources.
    const related =
      type === 'relation' && wire.component === 'belongs-to-field'
        ? scalarText(wire.resourceName)
        : undefined;
    return {
      name,
      label: scalarText(wire.name) ?? name,
      type,
      ...(options.length > 0 && { options }),
      ...(related && { related }),
    };
  });
}
