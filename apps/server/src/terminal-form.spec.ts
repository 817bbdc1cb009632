import { PassThrough, Readable } from 'node:stream';
import type { Form } from '@app/core';
import { fieldsOf } from '@app/elicitation';
import { expect, it } from '@jest/globals';
import { askAtTerminal } from './terminal-form.js';

async function type(lines: string[], properties: object, rest: Partial<Form> = {}) {
  const fields = fieldsOf({ properties, required: ['column', 'email'] });
  const form: Form = { id: 'f', kind: 'question', message: 'Tell me.', fields, ...rest };
  const screen = new PassThrough();
  const { form_id, ...reply } = await askAtTerminal(
    form,
    Readable.from(lines.map((line) => `${line}\n`)),
    screen,
  );
  expect(form_id).toBe('f');
  return { reply, screen: String(screen.read()) };
}

const COLUMN = { type: 'string', title: 'Which one?', enum: ['net', 'gross'], enumNames: ['Net', 'Gross'] };
const EVERY_TYPE = {
  email: { type: 'string', title: 'Email', format: 'email' },
  note: { type: 'string', default: 'None' },
  people: { type: 'integer', title: 'People', maximum: 9, default: 0 },
  budget: { type: 'number' },
  lunch: { type: 'boolean', default: false },
  drinks: { type: 'array', items: { enum: ['tea', 'milk', 'water'] }, maxItems: 2, default: ['milk'] },
};

it.each([
  [['2'], { action: 'accept', values: { column: 'gross' } }],
  [['7', '', 'net', '1'], { action: 'accept', values: { column: 'net' } }],
  [['/decline'], { action: 'decline' }],
  [['7'], { action: 'cancel' }],
])('takes %j as the reply to a choice', async (lines, expected) => {
  const { reply, screen } = await type(lines, { column: COLUMN });
  expect(reply).toEqual(expected);
  expect(screen).toContain('Which one?\n  1. Net\n  2. Gross\n');
});

it('gives every value its type, and names a wrong one before it asks again', async () => {
  const lines = [
    'ada',
    'a@b.example',
    '-',
    '1.5',
    '10',
    '３',
    '0x10',
    '-2.5',
    'maybe',
    'Y',
    '1 2 3',
    '4',
    '3, 1',
  ];
  const { reply, screen } = await type(lines, EVERY_TYPE);

  expect(reply.values).toEqual({
    email: 'a@b.example',
    note: '',
    people: 3,
    budget: -2.5,
    lunch: true,
    drinks: ['water', 'tea'],
  });
  expect(screen.match(/(?<=> )\w+: .*/g)).toEqual([
    'Email: Must be an e-mail address',
    'People: Must be a whole number',
    'People: Must be at most 9',
    'budget: Expected number',
    'lunch: Expected y/n',
    'drinks: Choose at most 2',
    'drinks: Expected any of 1-3, with commas',
  ]);
});

it('shows each default, and leaves it in force after an empty line', async () => {
  const { reply, screen } = await type(['a@b.example', '', '', '', '', ''], EVERY_TYPE);
  expect(reply).toEqual({ action: 'accept', values: { email: 'a@b.example' } });
  expect(screen.match(/\[.*?]/g)).toEqual(['[None]', '[0]', '[n]', '[2]']);
});

it.each([
  [['y'], 'accept'],
  [['', 'n'], 'decline'],
])('names the server and its link, and takes %j as %s', async (lines, action) => {
  const asked = { server_name: 'rooms', url: 'https://rooms.example/in', message: 'Sign\x1b in.' };
  const { reply, screen } = await type(lines, {}, asked);
  expect(reply.action).toBe(action);
  expect(screen).toContain('rooms is asking:\nSign in.\nhttps://rooms.example/in\n');
});

it('confirms only after a yes', async () => {
  const { reply } = await type(['1', 'n'], { column: COLUMN }, { kind: 'confirm' });
  expect(reply).toEqual({ action: 'decline' });
});
