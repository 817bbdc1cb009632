import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { shortNumber } from './digits.js';

const read = (text: string) => shortNumber(Buffer.from(text), 0, text.length);

it('reads the 17 digits that Excel writes exactly as Number does', () => {
  const digits = fc.bigInt({ min: 10n ** 15n, max: 10n ** 17n - 100n }).map(String);
  const texts = fc
    .sample(fc.tuple(digits, fc.integer({ min: 2, max: 18 })), { seed: 1, numRuns: 50_000 })
    .map(([digits, decimals]) => {
      const padded = digits.padStart(decimals + 1, '0');
      return `${padded.slice(0, -decimals)}.${padded.slice(-decimals)}`;
    });
  texts.push('0.28999999999999998', '-45000.999988425923', '0.050000000000000003');
  expect(texts.filter((text) => read(text) !== Number(text))).toEqual([]);
});

it.each(['', '-', '1e5', '1.2.3', ' 1', '1234567890123456', '0.123456789012345678901'])(
  'leaves %j to the general reader',
  (text) => expect(read(text)).toBeNaN(),
);
