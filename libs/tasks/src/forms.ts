import { createHash } from 'node:crypto';
import type { Form, FormReply, Phrase } from '@app/core';

export const FORM_LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

/** How a form can close. Its task is told `cancel` when it has expired. */
export type Closing = FormReply | { action: 'expire' };

export const CLOSING_TEXTS: Record<Closing['action'], Phrase> = {
  accept: { en: 'The form was answered.', zh: '表单已回答。' },
  decline: { en: 'The form was declined.', zh: '表单已被拒绝。' },
  cancel: { en: 'The form was cancelled.', zh: '表单已取消。' },
  expire: { en: 'The form expired with no answer.', zh: '表单无人回答，已过期。' },
};

/** A form whose content has changed has another id, and so is asked again. */
export function identified(taskId: string, key: string, form: Omit<Form, 'id'>): Form {
  const hash = createHash('sha256').update(JSON.stringify([taskId, key, form]));
  const shortKey = key.replace(/[^\w.:-]/g, '_').slice(0, 64);
  return { id: `${shortKey}:${hash.digest('hex').slice(0, 32)}`, ...form };
}

/** The key that the form was asked under, in plain ASCII. */
export const keyOf = ({ id }: Pick<Form, 'id'>): string => id.slice(0, id.lastIndexOf(':'));

export const replyKey = ({ id }: Form): string => `reply:${id}`;

export const inPlaceKey = ({ id }: Form): string => `in-place:${id}`;
