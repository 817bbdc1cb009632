import { expect, test } from '@jest/globals';
import { breaks, type Schema } from './breaks.js';

const text = { type: 'string' };
const number = { type: 'number' };
const object = (properties: Schema, ...required: string[]) => ({ type: 'object', properties, required });
const record = (additionalProperties: Schema | boolean) => ({ type: 'object', additionalProperties });
const list = (items: Schema) => ({ type: 'array', items });
const kind = (name: string, more: Schema = {}) => object({ kind: { ...text, const: name }, ...more });
const tree = (leaf: Schema) => object({ leaf, branches: list({ $ref: '#' }) });

const breaksOf = (side: string, was: Schema, now: Schema) =>
  breaks({ it: { input: {}, [side]: was } }, { it: { input: {}, [side]: now } })
    .map((what) => what.replace(`it ${side}`, '$'))
    .join('; ');

// What it was, what it is now, and what that breaks in an input and in an output.
test.each<[Schema, Schema, string, string]>([
  [text, { ...text, description: 'Reworded' }, '', ''],
  [text, number, '$: no longer takes string', '$: may now be number'],
  [number, { type: 'integer' }, '$: no longer takes number', ''],
  [{ type: 'integer' }, number, '', '$: may now be number'],
  [text, { ...text, nullable: true }, '', '$: may now be null'],
  [{ type: ['string', 'null'] }, text, '$: no longer takes null', ''],
  [{ ...text, nullable: true }, { anyOf: [text, { type: 'null' }] }, '', ''],
  [text, { allOf: [{ $ref: '#/$defs/name' }], $defs: { name: text } }, '', ''],
  [text, { ...text, enum: ['a'] }, '$: now takes only listed values', ''],
  [{ ...text, enum: ['a'] }, { ...text, enum: ['a', 'b'] }, '', ''],
  [{ ...text, enum: ['a', 'b'] }, { ...text, const: 'a' }, '$: lost "b"', '$: lost "b"'],
  [text, { ...text, pattern: '^a' }, '$: pattern changed', ''],
  [{ ...text, pattern: '^a' }, text, '', ''],
  [number, { ...number, minimum: 0, maximum: 9 }, '$: minimum raised; $: maximum lowered', ''],
  [{ ...number, minimum: 1, maximum: 8 }, { ...number, minimum: 0, maximum: 9 }, '', ''],
  [{ ...number, default: 1 }, { ...number, default: 2 }, '$: default changed', ''],
  [object({ a: text }), object({}), '$.a: removed', '$.a: removed'],
  [object({}), object({ a: text }), '', ''],
  [object({}), object({ a: text }, 'a'), '$.a: now required', ''],
  [object({ a: text }, 'a'), object({ a: text }), '', '$.a: may now be missing'],
  [record(true), record(false), '$: no longer takes other keys', ''],
  [record(text), record(number), '$.*: no longer takes string', '$.*: may now be number'],
  [list(object({ a: text })), list(object({})), '$[].a: removed', '$[].a: removed'],
  [{ oneOf: [kind('a')] }, { oneOf: [kind('b'), kind('a')] }, '', ''],
  [{ oneOf: [kind('a'), kind('b')] }, kind('a'), '$.kind: lost "b"', '$.kind: lost "b"'],
  [tree(text), tree(text), '', ''],
])('%j to %j', (was, now, input, output) => {
  expect([breaksOf('input', was, now), breaksOf('output', was, now)]).toEqual([input, output]);
});

test('a break is found in a schema that contains itself', () => {
  expect(breaksOf('input', tree(text), tree(number))).toContain('$.leaf: no longer takes string');
});
