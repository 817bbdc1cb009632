import { expect, it } from '@jest/globals';
import { checkedReply } from './checked-reply.js';
import { fieldsOf } from './fields-of.js';

const accept = (properties: object, values?: Record<string, unknown>, required: string[] = []) =>
  checkedReply(fieldsOf({ properties, required }), { action: 'accept', values });

const SEVERAL = { type: 'array', items: { enum: ['a', 'b', 'c'] }, minItems: 1, maxItems: 2 };

it('gives a default to what is left out or null, and keeps a falsy answer', () => {
  const properties = {
    text: { type: 'string', default: '' },
    zero: { type: 'number', default: 0 },
    no: { type: 'boolean', default: false },
    emptied: { type: 'string', default: 'x' },
    unticked: { type: 'boolean', default: true },
    skipped: { type: 'string' },
  };
  expect(accept(properties, { zero: null, emptied: '', unticked: false, skipped: null }, ['text'])).toEqual({
    action: 'accept',
    values: { text: '', zero: 0, no: false, emptied: '', unticked: false },
  });
});

it('does not send a default that its own field would refuse', () => {
  const properties = { email: { type: 'string', format: 'email', default: '' } };
  expect(accept(properties)).toEqual({ action: 'accept', values: {} });
  expect(() => accept(properties, {}, ['email'])).toThrow('email: An answer is required');
});

it.each([
  [{ type: 'string' }, '5', 5, 'Must be text'],
  [{ type: 'string', minLength: 1 }, 'a', '', 'Must have at least 1 character'],
  [{ type: 'string', maxLength: 2 }, '𠮷𠮷', 'abc', 'Must have at most 2 characters'],
  [{ type: 'string', format: 'email' }, 'ops@intranet', 'ops', 'Must be an e-mail address'],
  [{ type: 'string', format: 'uri' }, 'urn:isbn:1', 'example.com', 'Must be an address'],
  [{ type: 'string', format: 'date' }, '2024-02-29', '2026-02-29', 'Must be a date'],
  [
    { type: 'string', format: 'date-time' },
    '2026-01-01T09:00:00+08:00',
    '2026-01-01T09:00:00',
    'Must be a time',
  ],
  [{ type: 'number' }, 0.5, '0.5', 'Must be a number'],
  [{ type: 'number', minimum: 0 }, 0, -0.1, 'Must be at least 0'],
  [{ type: 'integer', maximum: 0 }, 0, 1, 'Must be at most 0'],
  [{ type: 'integer' }, -2, 1.5, 'Must be a whole number'],
  [{ type: 'integer' }, 2 ** 53 - 1, 2 ** 53, 'Has too many digits'],
  [{ type: 'boolean' }, false, 'false', 'Must be true or false'],
  [{ type: 'string', enum: ['s', ''], enumNames: ['Small', 'Any'] }, '', 'Small', 'The choices are "s", ""'],
  [SEVERAL, ['a'], 'a', 'Must be a list of choices'],
  [SEVERAL, ['a'], [], 'Choose at least 1'],
  [SEVERAL, ['c', 'a'], ['a', 'b', 'c'], 'Choose at most 2'],
  [SEVERAL, ['a'], ['a', 'a'], 'A choice is repeated'],
  [SEVERAL, ['a'], ['a', 'd'], 'The choices are "a", "b", "c"'],
])('%j takes %j and not %j', (field, right, wrong, problem) => {
  expect(accept({ field }, { field: right })).toEqual({ action: 'accept', values: { field: right } });
  expect(() => accept({ field }, { field: wrong })).toThrow(`field: ${problem}`);
});

it('names every wrong, missing and unknown field in both languages, and quotes no value', () => {
  const properties = { age: { type: 'integer' }, name: { type: 'string' } };
  expect(() => accept(properties, { age: 'private', extra: 1 }, ['name'])).toThrow(
    expect.objectContaining({
      kind: 'bad_input',
      text: {
        en: 'age: Must be a number; name: An answer is required; extra: The form has no such field',
        zh: 'age：须为数字；name：此项必填；extra：表单中没有此字段',
      },
    }),
  );
});

it('takes no answer from the prototype of an object', () => {
  const properties = { constructor: { type: 'string' }, toString: { type: 'string', default: 'x' } };
  expect(JSON.stringify(accept(properties, {}))).toBe('{"action":"accept","values":{"toString":"x"}}');
});

it.each(['decline', 'cancel'] as const)('lets %s carry no values', (action) => {
  expect(checkedReply([], { action, values: { typed: 'so far' } })).toEqual({ action });
});
