import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { countTokens, countTokensAtMost, fitsInTokens } from './tokens.js';

test('text is counted in tokens', () => {
  expect(['', 'What is the total?'].map(countTokens)).toEqual([0, 5]);
});

test('a text fits by its tokens, whatever its bytes', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.nat(40), (text, most) => {
      expect(fitsInTokens((count) => count(text) <= most)).toBe(countTokens(text) <= most);
    }),
    { seed: 8 },
  );
});

test('the name of a special token is ordinary text', () => {
  expect(countTokens('<|endoftext|>')).toBeGreaterThan(1);
});

test.each(['a', '数', ' ', '😀'])('a very long run of %j is counted in parts', (character) => {
  expect(countTokens(character.repeat(400_000))).toBe(2000 * countTokens(character.repeat(200)));
});

test('JSON with no spaces is counted exactly', () => {
  const json = JSON.stringify(Array.from({ length: 100 }, (_, total) => ({ 区域: '华东', total })));
  expect(countTokensAtMost(json)).toBe(encode(json).length);
});

test.each([[['a', 'the', 'ing', 'x', 'Con']], [['-', '=', '*']], [['预算', '的', '报', '表']]])(
  'the count at most is not below the true one for long runs of %j',
  (bits) => {
    const run = fc
      .array(fc.constantFrom(...bits), { minLength: 200, maxLength: 300 })
      .map((all) => all.join(''));
    fc.assert(
      fc.property(run, (text) => countTokensAtMost(text) >= encode(text).length),
      { seed: 8 },
    );
  },
);
