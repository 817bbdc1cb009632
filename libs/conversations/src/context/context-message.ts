import { AppError, type ContextItem, type ContextUpdate, parseInput } from '@app/core';
import { z } from 'zod';

const givenSchema = z.object({
  id: z.union([z.number(), z.string()]).optional(),
  role: z.enum(['user', 'assistant', 'system']),
  content: z.string(),
  timestamp: z
    .union([z.iso.datetime({ offset: true }), z.int().min(0).max(8e15)])
    .transform((time) => new Date(time).toISOString())
    .default(() => new Date().toISOString()),
});

/** A stored message has all of these. One that an update brought belongs to no session. */
export type ContextMessage = z.infer<typeof givenSchema> & {
  sessionId?: number;
  taskId?: string;
  assistant?: string;
};

export function updatedItem({ operation, path, value }: ContextUpdate): ContextItem {
  const itemAt = (place: ContextItem['path'], schema: z.ZodType): ContextItem => {
    if (operation === 'remove') return { path: place, renderings: [] };
    const checked = parseInput(z.object({ value: schema }), { value });
    return { path: place, renderings: [() => checked.value] };
  };
  if (path === '/summary') return itemAt(['summary'], z.string());
  const position = /^\/messages\/(-|\d{1,9})$/.exec(path)?.[1];
  if (position) return itemAt(['messages', position === '-' ? '-' : Number(position)], givenSchema);
  throw new AppError('bad_input', 'INVALID_UPDATE', {
    en: 'only /conversation/messages/-, /conversation/messages/<position> and /conversation/summary can be updated',
    zh: '只能更新 /conversation/messages/-、/conversation/messages/<位置> 和 /conversation/summary',
  });
}
