import type { FormField, FormValue } from '@app/core/form.contract.js';
import { defaultOf, numberIn } from '@app/elicitation/values.contract.js';

/** What a control holds. A number is the text that was typed, and a time is local. */
export type Draft = string | boolean | string[];

export function firstDraft(field: FormField): Draft | undefined {
  const value = defaultOf(field);
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' && field.format === 'date-time' ? localTime(new Date(value)) : value;
}

/** An emptied field is left out, unless that would bring back a default that the user has just removed. */
export function valueOf(field: FormField, draft: Draft | undefined): FormValue | undefined {
  const hasDefault = defaultOf(field) !== undefined;
  // No tick is a whole answer to a list that has no least number of choices.
  if (draft === undefined) return field.type === 'array' && field.required && !hasDefault ? [] : undefined;
  if (typeof draft === 'boolean') return draft;
  if (Array.isArray(draft)) return draft.length > 0 || hasDefault || field.required ? draft : undefined;
  if (field.options) return draft;
  if (draft === '') return hasDefault ? '' : undefined;
  if (field.type !== 'string') return numberIn(draft) ?? draft;
  if (field.format === 'date-time') return withZone(draft);
  return field.format ? draft.trim() : draft;
}

function localTime(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

function withZone(local: string): string {
  const time = new Date(local);
  if (Number.isNaN(time.getTime())) return local;
  const minutesEast = -time.getTimezoneOffset();
  const offset = new Date(Math.abs(minutesEast) * 60_000).toISOString().slice(11, 16);
  return `${localTime(time)}${minutesEast < 0 ? '-' : '+'}${offset}`;
}
