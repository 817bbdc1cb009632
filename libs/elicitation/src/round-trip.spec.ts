import type { FormField } from '@app/core';
import { expect, it } from '@jest/globals';
import { ElicitRequestFormParamsSchema } from '@modelcontextprotocol/sdk/types.js';
import fc from 'fast-check';
import { checkedReply } from './checked-reply.js';
import { fieldsOf } from './fields-of.js';
import { olderSchemaOf, valuesFromOlder } from './older-revision.js';
import { schemaOf } from './schema-of.js';

const RUNS = { seed: 1, numRuns: 200 };

const text = fc.oneof(fc.string({ unit: 'binary', maxLength: 6 }), fc.constantFrom('', '0', 'false', '华东'));
const name = fc.oneof(
  fc.stringMatching(/^[a-z区][\w. ]{0,4}$/),
  fc.constantFrom('constructor', 'toString', 'type', 'a', 'a.1', 'a.2'),
);
const [low, high] = [fc.nat(1), fc.integer({ min: 6, max: 99 })];

const property = (always: object, sometimes: Record<string, fc.Arbitrary<unknown>>) =>
  fc
    .record(
      { title: text.map((title) => `Title ${title}`), description: text, ...sometimes },
      { requiredKeys: [] },
    )
    .map((rest) => ({ ...always, ...rest }));

const choices = fc.uniqueArray(text, { minLength: 1, maxLength: 4 }).chain((values) => {
  const titled = values.map((value) => ({ const: value, title: `Label ${value}` }));
  const one = { default: fc.constantFrom(...values) };
  const many = { default: fc.subarray(values), minItems: low, maxItems: high };
  return fc.oneof(
    property({ type: 'string', enum: values }, one),
    property({ type: 'string', oneOf: titled }, one),
    property({ type: 'string', enum: values, enumNames: titled.map(({ title }) => title) }, one),
    property({ type: 'array', items: { type: 'string', enum: values } }, many),
    property({ type: 'array', items: { anyOf: titled } }, many),
  );
});

const anyProperty = fc.oneof(
  { arbitrary: choices, weight: 5 },
  property(
    { type: 'string' },
    {
      default: text,
      minLength: low,
      maxLength: high,
      format: fc.constantFrom('email', 'uri', 'date', 'date-time'),
    },
  ),
  property({ type: 'number' }, { default: fc.constantFrom(0, -1.5, 1e21), minimum: low, maximum: high }),
  property({ type: 'integer' }, { default: fc.nat(3), minimum: low, maximum: high }),
  property({ type: 'boolean' }, { default: fc.boolean() }),
);

const schemas = fc
  .uniqueArray(fc.tuple(name, anyProperty, fc.boolean()), { selector: ([key]) => key, maxLength: 8 })
  .map((entries) => {
    const required = entries.filter((entry) => entry[2]).map(([key]) => key);
    const properties = Object.fromEntries(entries.map(([key, value]) => [key, value]));
    return { type: 'object', properties, ...(required.length > 0 && { required }) };
  });

const overTheWire = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

it('gives back the schema that it read, in its order, and the official SDK takes it as it is', () => {
  const roundTrip = fc.property(schemas, (schema) => {
    const fields = fieldsOf(overTheWire(schema));
    const requestedSchema = overTheWire(schemaOf(fields));

    expect(fields.map((field) => field.name)).toEqual(Object.keys(schema.properties));
    expect(requestedSchema).toEqual(schema);
    expect(fieldsOf(requestedSchema)).toEqual(fields);
    expect(ElicitRequestFormParamsSchema.parse({ message: '', requestedSchema }).requestedSchema).toEqual(
      schema,
    );
  });
  fc.assert(roundTrip, RUNS);
});

it('writes nothing for 2025-06-18 that it lacks, and no field takes the name of another', () => {
  const older = fc.property(schemas, (schema) => {
    const fields = fieldsOf(schema);
    const properties = Object.values(olderSchemaOf(fields, 'en').properties);
    const widthOf = ({ type, options }: FormField) => (type === 'array' ? options!.length : 1);

    expect(properties).toHaveLength(fields.reduce((sum, field) => sum + widthOf(field), 0));
    expect(
      properties.filter(
        (one) => one.type === 'array' || 'oneOf' in one || ('default' in one && one.type !== 'boolean'),
      ),
    ).toEqual([]);
  });
  fc.assert(older, RUNS);
});

it('gets the same values from an untouched form on 2025-06-18 as on later revisions', () => {
  const untouched = fc.property(schemas, (schema) => {
    const fields = fieldsOf({ ...schema, required: [] });
    const sent = checkedReply(fieldsOf(olderSchemaOf(fields, 'en')), { action: 'accept' });
    const values = valuesFromOlder(fields, sent.action === 'accept' ? sent.values : {});

    expect(checkedReply(fields, { action: 'accept', values })).toEqual(
      checkedReply(fields, { action: 'accept' }),
    );
  });
  fc.assert(untouched, RUNS);
});
