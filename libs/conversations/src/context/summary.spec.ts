import { expect, test } from '@jest/globals';
import type { ContextMessage } from './context-message.js';
import { intentOf } from './intents.js';
import { shortened, summaryOf } from './summary.js';

const said = (role: ContextMessage['role'], taskId: string, content: string) => ({
  role,
  taskId,
  content,
  timestamp: '',
});

test('a summary pairs each question with its own answer, and a repeated one with its latest', () => {
  const messages = [
    said('user', 'a', 'Total?'),
    said('assistant', 'a', 'It is 1.'),
    said('user', 'b', 'Total?'),
    said('user', 'c', '华东呢'),
    said('assistant', 'b', '# Report\n\nIt is **1,200.50**. All rows count.'),
    said('assistant', 'c', '华东为 3.5 万元。口径：全部。'),
    said('user', 'd', 'And\nWest?'),
  ];
  expect(summaryOf(messages, 8)).toBe('Total? → It is 1,200.50.\n华东呢 → 华东为 3.5 万元。\nAnd West?');
  expect(summaryOf(messages, 1)).toBe('And West?');
});

test.each([
  ['It is 1,200.50 in all', 10, 'It is…'],
  ['合计为3000万元整', 7, '合计为…'],
  ['合计为 3000 万元整', 9, '合计为…'],
  ['好😀好', 2, '好…'],
])('%s is not cut inside a figure or a character', (text, length, expected) => {
  expect(shortened(text, length)).toBe(expected);
});

test.each([
  ['Plot the total by region', 'chart'],
  ['画一下各区域的销售额', 'chart'],
  ['动画部门一共多少人', 'aggregate'],
  ['Why did sales fall?', 'explain'],
  ['今年和去年对比', 'compare'],
  ['销售额前5的产品', 'rank'],
  ['Write a function that adds two numbers', 'write-code'],
  ['这个报错怎么办', 'fix'],
  ['Which courses do I have?', 'look-up'],
  ['Stop, thank you', 'other'],
])('%s is of the kind %s', (question, intent) => {
  expect(intentOf(question)).toBe(intent);
});
