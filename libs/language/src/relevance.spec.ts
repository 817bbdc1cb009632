import { expect, it } from '@jest/globals';
import { indexed, mostRelevant } from './relevance.js';

const entries = [
  { content: '华东区域的毛利率同比下降', tags: [] },
  { content: '各部门差旅费报销金额', tags: [] },
  { content: '华南区域的销售额', tags: [] },
  { content: 'Which category had the most returns?', tags: [] },
  { content: 'Numbers for the board', tags: ['returns'] },
];
const recalled = (question: string, count = 5) =>
  mostRelevant(entries.map(indexed), question, count).map((entry) => entries.indexOf(entry));

it.each([
  ['今年的毛利率怎么样', [0]],
  ['差旅花了多少', [1]],
  ['华南区域呢', [2, 0]],
  ['What are the categories?', [3]],
  ['Show each return', [4, 3]],
  ['库存是多少', []],
  ['What is the 2025 of it?', []],
])('%s recalls the entries %j', (question, expected) => {
  expect(recalled(question)).toEqual(expected);
});

it('keeps the best ones', () => {
  expect(recalled('华南区域呢', 1)).toEqual([2]);
});
