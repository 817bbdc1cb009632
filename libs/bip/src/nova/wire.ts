import { z } from 'zod';
import { unreadable } from './failures.js';
import type { Option } from './portal.js';

export const pageSizesSchema = z.array(z.coerce.number().int().positive()).catch([]);

export function parsed<Result>(schema: z.ZodType<Result>, json: unknown): Result {
  const result = schema.safeParse(json);
  if (!result.success) throw unreadable();
  return result.data;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Undefined for nothing, and for a list or an object. */
export function scalarText(value: unknown): string | undefined {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** Nova 3 calls a filter's label `name`, and add-on fields send a map from value to label. */
export function readOptions(options: unknown): Option[] {
  const entries = isRecord(options)
    ? Object.entries(options).map(([value, label]) => ({ value, label }))
    : options;
  return (Array.isArray(entries) ? entries : []).filter(isRecord).flatMap((option) => {
    const value = scalarText(option.value);
    return value === undefined ? [] : [{ value, label: scalarText(option.label ?? option.name) ?? value }];
  });
}

/** "Seats Left" and "SeatsLeft" become `seats_left`. */
export const nameFromLabel = (label: string): string =>
  label
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join('_') ?? 'field';
