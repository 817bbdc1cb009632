import type { FormField, FormValue } from '@app/core';
import { defaultOf, numberIn } from '@app/elicitation/values.contract.js';

/** Takes the place of a default text or list, which an empty line would accept. */
const NOTHING = '-';

const FORMAT_HINTS = { email: 'e-mail', uri: 'URL', date: 'YYYY-MM-DD', 'date-time': 'YYYY-MM-DDThh:mm:ssZ' };

export function headingOf({ title, description, required, options = [] }: FormField): string {
  const choices = options.map(({ label }, at) => `  ${at + 1}. ${label}`);
  return [required ? title : `${title} (optional)`, description, ...choices].filter(Boolean).join('\n');
}

export function promptOf(field: FormField): string {
  const fallback = defaultOf(field);
  if (fallback === undefined) return `${hintOf(field)}> `;
  return `${hintOf(field)}${canBeEmptied(field) ? `, ${NOTHING} for none` : ''} [${asTyped(field, fallback)}]> `;
}

/** Undefined when the text is not of the kind that the prompt asks for. */
export function valueIn(field: FormField, typed: string): FormValue | undefined {
  if (typed === NOTHING && canBeEmptied(field)) return field.type === 'array' ? [] : '';
  const choice = (place: string): string | undefined => field.options?.[(numberIn(place) ?? 0) - 1]?.value;
  switch (field.type) {
    case 'string':
      return field.options ? choice(typed) : typed;
    case 'number':
    case 'integer':
      return numberIn(typed);
    case 'boolean':
      return /^(y|yes|是)$/i.test(typed) ? true : /^(n|no|否)$/i.test(typed) ? false : undefined;
    case 'array': {
      const chosen = typed.split(/[\s,，、]+/).map(choice);
      return chosen.every((value) => value !== undefined) ? chosen : undefined;
    }
  }
}

export function hintOf({ type, options, format }: FormField): string {
  if (options) return type === 'array' ? `any of 1-${options.length}, with commas` : `1-${options.length}`;
  if (type === 'string') return format ? FORMAT_HINTS[format] : 'text';
  return type === 'boolean' ? 'y/n' : type;
}

function canBeEmptied(field: FormField): boolean {
  return field.type === 'array' || (field.type === 'string' && !field.options && Boolean(defaultOf(field)));
}

function asTyped({ options }: FormField, value: FormValue): string {
  if (typeof value === 'boolean') return value ? 'y' : 'n';
  if (!options) return String(value);
  return options.flatMap((option, at) => ([value].flat().includes(option.value) ? at + 1 : [])).join(',');
}
