import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { ThoughtFilter } from './thought-filter.js';

test.each([
  ['\n<think>a < b</think>\n\nIt is 42.', false, 'It is 42.'],
  ['<think></think><think>again</think>42', false, '42'],
  ['a </thin b</think>42', true, '42'],
  ['<think>a</think>42', true, '42'],
  ['<think>never closed', false, ''],
  ['never closed', true, ''],
  ['<CODE>SELECT 1</CODE>', false, '<CODE>SELECT 1</CODE>'],
  ['<th', false, '<th'],
  ['The cell holds <think>x</think>.', false, 'The cell holds <think>x</think>.'],
  ['<think>a</think>The cell holds </think>.', false, 'The cell holds </think>.'],
])('%j gives the same answer wherever it is cut', (content, startsInThought, answer) => {
  const sizes = fc.infiniteStream(fc.integer({ min: 1, max: 12 }));
  fc.assert(
    fc.property(sizes, (sizes) => {
      const filter = new ThoughtFilter(startsInThought);
      const rest = [...content];
      let shown = '';
      while (rest.length > 0) shown += filter.push(rest.splice(0, sizes.next().value).join(''));
      shown += filter.flush();
      expect([shown, filter.answer]).toEqual([answer, answer]);
    }),
    { seed: 1 },
  );
});

test('a thought that began without warning stays out of the final answer', () => {
  const filter = new ThoughtFilter(false);
  filter.push('It may be 41.\n</think>\n\n42');
  expect(filter.answer).toBe('42');
});
