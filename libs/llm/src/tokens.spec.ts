import { expect, test } from '@jest/globals';
import { countTokens } from './tokens.js';

test('text is counted in tokens', () => {
  expect(['', 'What is the total?'].map(countTokens)).toEqual([0, 5]);
});

test('the name of a special token is ordinary text', () => {
  expect(countTokens('<|endoftext|>')).toBeGreaterThan(1);
});

test.each(['a', '数', ' ', '😀'])('a very long run of %j is counted in parts', (character) => {
  expect(countTokens(character.repeat(400_000))).toBe(2000 * countTokens(character.repeat(200)));
});
