import { expect, test } from '@jest/globals';
import { findFormulas } from './formulas.contract.js';
import { escapeMarkdown } from './markdown.js';

test.each([
  ['So $$a = b$$.', 'a = b', true],
  ['$$\n\\frac{a}{b}\n$$', '\n\\frac{a}{b}\n', true],
  ['\\[\na + b \\\\ c\n\\]', '\na + b \\\\ c\n', true],
  ['So \\[\\bar{x}\\].', '\\bar{x}', true],
  ['均值\\(x\\)为', 'x', false],
  ['相关系数$r = 0.5$，', 'r = 0.5', false],
  ['with $ R^2 $ high', ' R^2 ', false],
  ['It costs $5, and $n$ is large.', 'n', false],
  ['$\\$5 \\times 3$', '\\$5 \\times 3', false],
])('%p holds one formula', (text, tex, isBlock) => {
  expect(findFormulas(text)).toMatchObject([{ tex, isBlock }]);
});

test.each([
  '$1,200 and $300',
  'from $5-$10, or 5$ to 10$',
  '$1,200 - $300 = $900',
  '$1,200 for unit_price ($)',
  '| Price ($) | unit_cost ($) |',
  '| $5 | a_b | $ |',
  '收入$1,200，高于unit_cost（$）',
  'Rated $$ or $$$',
  '`$a = b$` and\n```\n\\(x\\)\n```',
  escapeMarkdown('[note] [a = b] [ a ] $x^2$ $$a = b$$ \\(x\\) \\[\\frac{a}{b}\\] [C:\\data]'),
])('%p holds none', (text) => {
  expect(findFormulas(text)).toEqual([]);
});
