import { afterEach, expect, jest, test } from '@jest/globals';
import { ProgressEvents } from './progress-events.js';

afterEach(() => void jest.useRealTimers());

test('an hour of constant progress makes a few hundred events, up to its end', async () => {
  jest.useFakeTimers();
  const texts: string[] = [];
  const task: any = { emit: (_: string, { text }: any) => Promise.resolve(texts.push(text)) };
  const events = new ProgressEvents(task, 'round');
  for (let progress = 1; progress <= 36_000; progress++) {
    events.add({ progress });
    jest.advanceTimersByTime(100);
  }
  await events.stored;
  expect(texts.slice(0, 3)).toEqual(['1', '2', '3']);
  expect(texts.length).toBeLessThan(300);
  expect(Number(texts.at(-1))).toBeGreaterThan(35_000);
});
