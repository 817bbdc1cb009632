import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { TextPool } from './text-pool.js';

it('gives equal texts one id, and orders texts by their bytes', () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...'ab\0é华😀'), maxLength: 9 }), {
    minLength: 2,
  });
  const property = fc.property(texts, (texts) => {
    const pool = new TextPool();
    const ids = texts.map((text) => pool.add(text));
    expect(ids.map((id) => pool.text(id))).toEqual(texts);
    expect(pool.count).toBe(new Set(texts).size);
    expect(Math.sign(pool.compare(ids[0], ids[1]))).toBe(
      Buffer.from(texts[0]).compare(Buffer.from(texts[1])),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it('tells apart so many texts that some share a hash', () => {
  const pool = new TextPool();
  const texts = Array.from(
    { length: 300_000 },
    (_, at) => `No. ${(at * 7919 * 104_729).toString(36).padStart(12)}`,
  );
  expect([...texts, ...texts].filter((text, at) => pool.add(text) !== at % texts.length)).toEqual([]);
});
