import { expect, test } from '@jest/globals';
import { numberRange } from './ranges.js';

const fromFifth = (...labels: string[]) =>
  numberRange(
    { name: 'semester', label: 'Semester', type: 'text' },
    { field: 'semester', op: 'at_least', value: 5 },
    labels.map((label) => ({ label, value: label })),
  ).condition;

test('compares semesters however the portal writes them', () => {
  expect(fromFifth('3', '5', '7')).toEqual({ field: 'semester', from: 5 });
  expect(fromFifth('III', 'V', 'VII')).toEqual({ field: 'semester', is: ['V', 'VII'] });
  expect(fromFifth('S3', 'S5', 'Semester 7')).toEqual({ field: 'semester', is: ['S5', 'Semester 7'] });
});

test('refuses to compare words, which would count none', () => {
  expect(() => fromFifth('Odd', 'Even')).toThrow('cannot be compared');
});
