import { expect, test } from '@jest/globals';
import { abridged, dropping, shortening } from './abridge.js';

type Reply = { rows: string[]; extra?: string; left_out?: string[] };

const rows = Array.from({ length: 40 }, (_, at) => `row ${at}`);
const shorten = (reply: Reply, maxLength: number) =>
  abridged<Reply>(reply, maxLength, [
    dropping(({ extra, ...rest }) => rest, 'No extra.'),
    shortening('rows'),
  ]);

test('at any limit, the reply fits, has no room for another row, and says just what it lacks', () => {
  const whole = { rows, extra: 'x'.repeat(100) };
  for (let limit = 80; limit < JSON.stringify(whole).length; limit++) {
    const reply = shorten(whole, limit);
    const kept = reply.rows.length;
    const spare = limit - JSON.stringify(reply).length;
    expect(spare).toBeGreaterThanOrEqual(0);
    expect(reply).toEqual({
      rows: rows.slice(0, kept),
      left_out: ['No extra.', ...(kept < 40 ? [`\`rows\` has only the first ${kept} of 40.`] : [])],
    });
    if (kept < 30) expect(spare).toBeLessThan(10);
  }
});

test('what fits is left alone, and a cut that takes nothing says nothing', () => {
  expect(shorten({ rows, extra: 'x' }, 1000)).toEqual({ rows, extra: 'x' });
  expect(shorten({ rows }, 1).left_out).toEqual(['`rows` has only the first 0 of 40.']);
});
