import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { TextPool } from '../grid/text-pool.js';
import { DateShape } from './date-shapes.js';
import { readMoment } from './date-text.js';
import { NumberShape } from './number-shapes.js';
import { readNumber } from './number-text.js';
import { TextShapes } from './text-shapes.js';

/** Texts with a digit for each `#`, of which many are low enough for a date. */
function filled(pattern: string) {
  const digit = fc.oneof(fc.nat(2), fc.nat(9));
  const digits = fc.sample(fc.array(digit, { minLength: 24, maxLength: 24 }), { seed: 1, numRuns: 400 });
  return digits.map((digits) => pattern.replace(/#/g, () => String(digits.pop())));
}

function byShape<Rule>(texts: string[], ruleFor: (shape: string) => Rule | undefined, read) {
  const pool = new TextPool();
  const shapes = new TextShapes(pool, ruleFor);
  return texts.flatMap((text) => {
    const rule = shapes.ruleOf(pool.add(text));
    return rule ? [[text, read(rule, shapes)]] : [];
  });
}

const numbers = (pattern, mark) =>
  byShape(
    filled(pattern),
    (shape) => NumberShape.of(shape, mark, ({ digits }) => digits),
    (rule, { digits }) => rule.value(digits).toFixed(rule.decimals),
  );

it.each<[string, '.' | ',']>([
  ['#,###.##', '.'],
  ['(¥##,###)', '.'],
  ['#.##%', '.'],
  ['##.#万元', '.'],
  ['###.##-', '.'],
  ['-#.###,## €', ','],
  ['#,###', ','],
  ['# ### kg', ','],
])('reads numbers like %s as the full parser does', (pattern, mark) => {
  const read = numbers(pattern, mark);
  expect(read.length).toBeGreaterThan(200);
  expect(read).toEqual(
    read.map(([text]) => [text, readNumber(text, mark)?.digits.replace(/^-(?=[0.]+$)/, '')]),
  );
});

it.each(['#.#E+#', '## m2', '#５', '0##', '#,###,###,###,###.##'])(
  'leaves %s to the full parser',
  (pattern) => {
    expect(numbers(pattern, '.')).toEqual([]);
  },
);

it.each([
  '20##/#/# #:##',
  '2###年##月##日',
  '##/##/#### ##:##:## PM',
  '#.##.19##',
  '20##-0#-##T##:##:##.###Z',
])('reads moments like %s as the full parser does', (pattern) => {
  for (const order of ['day_first', 'month_first'] as const) {
    const read = byShape(
      filled(pattern),
      (shape) => DateShape.of(shape, order),
      (rule, { runs }) => rule.micros(runs),
    );
    const inFull = (text) => {
      const { date, time = '00:00' } = readMoment(text, order) ?? {};
      return date ? Date.parse(`${date}T${time}Z`) * 1000 : NaN;
    };
    expect(read.some(([, micros]) => micros > 0)).toBe(true);
    expect(read).toEqual(read.map(([text]) => [text, inFull(text)]));
  }
});
