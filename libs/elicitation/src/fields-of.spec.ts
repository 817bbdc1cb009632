import { expect, it } from '@jest/globals';
import { fieldsOf } from './fields-of.js';

it.each([undefined, null, {}, { type: 'object' }, { type: 'object', properties: {} }])(
  'finds no fields in %j',
  (schema) => expect(fieldsOf(schema)).toEqual([]),
);

it('reads titles, limits, labels and defaults that are falsy', () => {
  const properties = {
    note: { type: 'string', description: 'Any', maxLength: 9, default: '', pattern: '^a' },
    count: { type: 'integer', title: 'Count', minimum: 0, default: 0 },
    urgent: { type: 'boolean', default: false },
    size: { type: 'string', enum: ['s', 'm', 's', 'l'], enumNames: ['Small', 'Medium'] },
  };
  expect(fieldsOf({ properties, required: ['count', 'absent'] })).toEqual([
    {
      name: 'note',
      type: 'string',
      title: 'note',
      description: 'Any',
      required: false,
      default: '',
      max_length: 9,
    },
    { name: 'count', type: 'integer', title: 'Count', required: true, default: 0, minimum: 0 },
    { name: 'urgent', type: 'boolean', title: 'urgent', required: false, default: false },
    expect.objectContaining({
      options: [
        { value: 's', label: 'Small' },
        { value: 'm', label: 'Medium' },
        { value: 'l', label: 'l' },
      ],
    }),
  ]);
});

it('keeps fields whose names are whole numbers, which JSON.parse has put first', () => {
  const schema = JSON.parse('{"properties": {"b": {"type": "string"}, "7": {"type": "string"}}}');
  expect(fieldsOf(schema).map(({ name }) => name)).toEqual(['7', 'b']);
});

it.each([
  [{ type: 'object', properties: {} }, 'has an unsupported “type”'],
  [{ type: ['string', 'null'] }, 'has an unsupported “type”'],
  ['text', 'has an unsupported “type”'],
  [{ type: 'string', format: 'password' }, 'has an unsupported “format”'],
  [{ type: 'number', default: '5' }, 'has an unsupported “default”'],
  [{ type: 'string', enum: [] }, 'has an unsupported “enum”'],
  [{ type: 'integer', enum: [1, 2] }, 'has an unsupported “enum”'],
  [{ type: 'array', items: { type: 'string' } }, 'has an unsupported “items”'],
  [{ type: 'string', minLength: 3, maxLength: 2 }, 'has limits that no value meets'],
  [{ type: 'integer', minimum: 1.2, maximum: 1.8 }, 'has limits that no value meets'],
  [{ type: 'array', items: { enum: ['a'] }, minItems: 2 }, 'has limits that no value meets'],
])('refuses the property %j by name', (odd, fault) => {
  expect(() => fieldsOf({ properties: { odd } })).toThrow(`the field “odd” ${fault}`);
});

it.each([
  ['text', 'not a flat object'],
  [{ type: 'array' }, 'not a flat object'],
  [{ properties: [] }, 'not a flat object'],
  [JSON.parse('{"properties": {"__proto__": {"type": "string"}}}'), '“__proto__” has a reserved name'],
  [{ properties: { ...Array<object>(101).fill({ type: 'string' }) } }, 'more than 100 fields'],
])('refuses a schema that is no form (%#)', (schema, fault) => {
  expect(() => fieldsOf(schema)).toThrow(fault);
});
