import { createHash } from 'node:crypto';
import type { Template } from './template.js';

interface Mark {
  name: string;
  label: string;
  hash: string;
}

/** Enough of a template to tell how it has changed. */
export interface Outline {
  id: string;
  name: string;
  fields: Mark[];
}

export interface Difference {
  id: string;
  name: string;
  added: Mark[];
  removed: Mark[];
  altered: Mark[];
}

export function outlineOf({ id, name, fields }: Template): Outline {
  const marks = fields.map((field) => ({
    name: field.name,
    label: field.label,
    hash: createHash('sha256').update(JSON.stringify(field, inFixedOrder)).digest('base64url'),
  }));
  return { id, name, fields: marks };
}

/** The API promises no order of fee types, and a new version of one may be the same in all else. */
function inFixedOrder(key: string, value: unknown): unknown {
  if (key === 'version') return undefined;
  return key === 'rowTypes'
    ? (value as { id: string }[]).toSorted((a, b) => a.id.localeCompare(b.id))
    : value;
}

/** A new template has only added fields, and one that is gone has only removed ones. */
export function differences(before: Outline[], after: Outline[]): Difference[] {
  const names = new Map([...before, ...after].map(({ id, name }) => [id, name]));
  return [...names].flatMap(([id, name]) => {
    const old = before.find((outline) => outline.id === id)?.fields ?? [];
    const now = after.find((outline) => outline.id === id)?.fields ?? [];
    const added = now.filter((field) => !old.some((other) => other.name === field.name));
    const removed = old.filter((field) => !now.some((other) => other.name === field.name));
    const altered = now.filter((field) =>
      old.some((other) => other.name === field.name && other.hash !== field.hash),
    );
    return added.length + removed.length + altered.length > 0 ? [{ id, name, added, removed, altered }] : [];
  });
}
