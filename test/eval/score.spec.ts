import { expect, it } from '@jest/globals';
import { verdictOn } from './score.js';

const expected: [string, string][] = [
  ['mean', '12.346'],
  ['is_normal', 'no'],
];
const results = [{ id: 'r1', columns: ['mean'], rows: [[12.3456]], row_count: 1 }];
const figure = { text: '12.35', verified: true, result: 'r1', row: 0, column: 'mean' };

it.each([
  ['@mean[12.3456] @is_normal[No]', [], 'right'],
  ['@mean[12.346 (⚠ unverified)] @is\\_normal["no"]', [], 'right'],
  ['@mean[12.35] @is_normal[no]', [figure], 'wrong'],
  ['@mean[12.346]', [], 'wrong'],
  ['The mean is 12.35. Normal: no.', [figure], 'right'],
  ['@mean[12.346] @is_normal[yes]', [figure], 'wrong'],
  ['The mean is 12.35.', [figure], 'incomplete'],
  ['The mean is 12.346. Normal: no.', [{ text: '12.346', verified: false }], 'wrong'],
])('scores %s', (reply, figures, verdict) => {
  expect(verdictOn({ answered: true, reply, figures, results }, expected)).toBe(verdict);
  expect(verdictOn({ answered: false, reply, figures, results }, expected)).toBe('unanswered');
});
