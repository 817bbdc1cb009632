import { countTokens } from '@app/llm';
import { expect, test } from '@jest/globals';
import type { Field, Row } from '../../nova/portal.js';
import { chunksOf, mentions } from './chunks.js';
import { prose, quotedNumbers } from './prose.js';

const FIELDS: Field[] = [{ name: 'comment', label: 'Comment', type: 'long_text' }];
const row = (comment: string, id = 1): Row => ({ id: String(id), title: '', cells: { comment }, keys: {} });

test("a small model's chunks fit its context, and every record stays whole", () => {
  const rows = Array.from({ length: 50 }, (_, id) => row('讲得太快了。\n'.repeat(id), id));
  const chunks = chunksOf(rows, FIELDS, 1000);
  expect(chunks.filter(({ text }) => countTokens(text) > 1000)).toEqual([]);
  expect(
    chunks.flatMap(({ text }) => text.split('\n').map((line) => JSON.parse(line).comment ?? '')),
  ).toEqual(rows.map(({ cells }) => cells.comment));
});

test.each([
  ['Dr. KUMAR, Ravi', 'ravi kumar', true],
  ['Ravindran Kumar', 'Ravi Kumar', false],
  ['王老师讲得很好', '王老师', true],
  ['Anything', '?', false],
])('whether “%s” names “%s”', (text, name, expected) => {
  expect(mentions(row(text), name)).toBe(expected);
});

test.each([
  ['Unit 3 was hard.', ['Unit 3']],
  ['3 students found the unit hard.', []],
  ['Unit 31 was hard.', []],
  ['It gives 500 points in XX101.', ['500 points', 'XX101']],
  ['It gives 1500 points.', []],
  ['Most of the 2 agree.', []],
])('the numbers that “%s” quotes', (text, expected) => {
  expect(quotedNumbers(text, [row('In XX101, unit 3 earns 500 points over the 2 weeks.')])).toEqual(expected);
});

test("the model's text keeps its bullets, and no other markup", () => {
  expect(prose('# **Points**\n1. See [this][a]\n[a]: //evil.example\n* <img src=x> a@evil.example')).toBe(
    '\\# Points\n\n- See \\[this\\]\\[a\\]\n\n\\[a\\]: //evil.example\n\n- \\<img src=x\\> `a@evil.example`',
  );
});
