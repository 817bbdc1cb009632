import { PassThrough, Readable } from 'node:stream';
import type { Form } from '@app/core';
import { expect, it } from '@jest/globals';
import { askAtTerminal } from './terminal-form.js';

const options = ['Net sales', 'Gross sales'].map((label) => ({ value: label.toLowerCase(), label }));
const form: Form = {
  id: 'f',
  kind: 'question',
  message: 'Two columns fit.',
  fields: [{ name: 'column', type: 'string', title: 'Which one?', required: true, options }],
};

it.each([
  ['2\n', { action: 'accept', values: { column: 'gross sales' } }],
  ['7\nnet\n1\n', { action: 'accept', values: { column: 'net sales' } }],
  ['\n', { action: 'decline' }],
  ['7\n', { action: 'cancel' }],
])('takes %j as the reply', async (typed, reply) => {
  const screen = new PassThrough();
  expect(await askAtTerminal(form, Readable.from([typed]), screen)).toEqual({ form_id: 'f', ...reply });
  expect(String(screen.read())).toContain('Which one?\n  1. Net sales\n  2. Gross sales\n');
});
