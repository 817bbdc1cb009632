import { expect, test } from '@jest/globals';
import { toolView } from './tool-view.js';

test('an id or an enum under $defs is a form field, and only what is nested needs JSON', () => {
  const { fields, json_fields } = toolView({
    name: 'order',
    inputSchema: {
      type: 'object',
      $defs: { Size: { type: 'string', title: 'Size', enum: ['s', 'm'] }, Address: { type: 'object' } },
      properties: {
        id: { type: 'string', format: 'uuid' },
        day: { type: 'string', format: 'date' },
        shirt: { anyOf: [{ $ref: '#/$defs/Size' }, { type: 'null' }], default: null },
        address: { $ref: '#/$defs/Address' },
        lost: { $ref: '#/$defs/Lost' },
      },
    },
  });
  expect(fields).toMatchObject([
    { name: 'id', type: 'string' },
    { name: 'day', format: 'date' },
    { title: 'shirt', options: [{ value: 's' }, { value: 'm' }] },
  ]);
  expect(json_fields.map(({ name }) => name)).toEqual(['address', 'lost']);
});
