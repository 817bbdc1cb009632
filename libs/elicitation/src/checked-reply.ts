import { AppError, clip, type FormField, type FormInput, type FormReply } from '@app/core';
import { checkValues } from './values.contract.js';

const MOST_PROBLEMS_NAMED = 10;

/** A reply as it was sent, before any check. */
export type UncheckedReply = Omit<FormInput, 'form_id'>;

/** Fills in the defaults, or throws an error that names each wrong value by its field. */
export function checkedReply(fields: FormField[], reply: UncheckedReply): FormReply {
  if (reply.action !== 'accept') return { action: reply.action };
  const { values, problems } = checkValues(fields, reply.values ?? {});
  if (problems.size === 0) return { action: 'accept', values };

  const named = [...problems].slice(0, MOST_PROBLEMS_NAMED);
  throw new AppError('bad_input', 'INVALID_INPUT', {
    en: named.map(([name, { en }]) => `${clip(name, 60)}: ${en}`).join('; '),
    zh: named.map(([name, { zh }]) => `${clip(name, 60)}：${zh}`).join('；'),
  });
}
