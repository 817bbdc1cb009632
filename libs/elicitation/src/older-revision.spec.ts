import { expect, it } from '@jest/globals';
import { checkedReply } from './checked-reply.js';
import { fieldsOf } from './fields-of.js';
import { olderSchemaOf, valuesFromOlder } from './older-revision.js';

const fields = fieldsOf({
  properties: {
    size: { type: 'string', oneOf: [{ const: 's', title: 'Small' }], default: 's' },
    drinks: {
      type: 'array',
      title: 'Drinks',
      items: { enum: ['tea', 'milk'] },
      maxItems: 1,
      default: ['tea'],
    },
    extras: { type: 'array', items: { enum: ['cake'] }, minItems: 1 },
  },
  required: ['size'],
});

const answer = (content: Record<string, unknown>) =>
  checkedReply(fields, { action: 'accept', values: valuesFromOlder(fields, content) });

it('tells a default in words, and asks several choices as checkboxes', () => {
  expect(olderSchemaOf(fields, 'en')).toEqual({
    type: 'object',
    properties: {
      size: { type: 'string', description: '(Default: Small)', enum: ['s'], enumNames: ['Small'] },
      'drinks.1': { type: 'boolean', title: 'Drinks: tea', description: '(Choose 0–1)', default: true },
      'drinks.2': { type: 'boolean', title: 'Drinks: milk', default: false },
      'extras.1': { type: 'boolean', title: 'extras: cake', description: '(Choose 1)', default: false },
    },
  });
});

it.each([
  [{}, { drinks: ['tea'] }],
  [{ 'drinks.1': false, 'extras.1': false }, { drinks: [] }],
  [
    { 'drinks.1': false, 'drinks.2': true, 'extras.1': true },
    { drinks: ['milk'], extras: ['cake'] },
  ],
])('reads %j as %j', (content, values) => {
  expect(answer(content)).toEqual({ action: 'accept', values: { size: 's', ...values } });
});

it('holds the boxes to the limits of their list, and takes nothing else for a tick', () => {
  expect(() => answer({ 'drinks.2': true })).toThrow('drinks: Choose at most 1');
  expect(() => answer({ 'extras.1': 'false' })).toThrow('extras: Must be a list of choices');
});
