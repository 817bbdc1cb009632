import { expect, test } from '@jest/globals';
import { until } from '../../../../test/support/fixtures.js';
import { ContextCache } from './context-cache.js';

test('the least used of 1,000 entries gives way', () => {
  const cache = new ContextCache();
  for (let n = 0; n < 1000; n++) cache.set({ n }, { n }, 600);
  cache.get({ n: 0 });
  cache.set({ n: 1000 }, { n: 1000 }, 600);
  expect([0, 1, 2].map((n) => cache.get({ n }))).toEqual([{ n: 0 }, undefined, { n: 2 }]);
});

test('large entries give way sooner', () => {
  const cache = new ContextCache();
  const text = 'x'.repeat(12_000_000);
  for (const n of [0, 1, 2]) cache.set({ n }, { text }, 600);
  expect([0, 1, 2].map((n) => Boolean(cache.get({ n })))).toEqual([false, true, true]);
});

test('an entry ends with its lifetime', async () => {
  const cache = new ContextCache();
  cache.set({ n: 0 }, {}, 0.01);
  cache.set({ n: 1 }, {}, 600);
  await until(() => !cache.get({ n: 0 }));
  expect(cache.get({ n: 1 })).toEqual({});
});
