import { createHash } from 'node:crypto';
import type { Form } from '@app/core';

export const FORM_LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

/** A form whose content has changed has another id, and so is asked again. */
export function identified(taskId: string, key: string, form: Omit<Form, 'id'>): Form {
  const hash = createHash('sha256').update(JSON.stringify([taskId, key, form]));
  return { id: hash.digest('hex').slice(0, 32), ...form };
}

export const replyKey = ({ id }: Form): string => `reply:${id}`;
