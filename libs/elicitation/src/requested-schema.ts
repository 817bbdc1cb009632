import { z } from 'zod';

const label = { title: z.string().optional(), description: z.string().optional() };
const count = z.int().min(0).optional();
const values = z.array(z.string()).min(1);
const titledValues = z.array(z.object({ const: z.string(), title: z.string() })).min(1);

/** What MCP allows as a property. Keywords that it does not know, such as `pattern`, are dropped. */
export const propertySchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('string'),
    ...label,
    default: z.string().optional(),
    format: z.enum(['email', 'uri', 'date', 'date-time']).optional(),
    minLength: count,
    maxLength: count,
    enum: values.optional(),
    enumNames: values.optional(),
    oneOf: titledValues.optional(),
  }),
  z.object({
    type: z.enum(['number', 'integer']),
    ...label,
    default: z.number().optional(),
    minimum: z.number().optional(),
    maximum: z.number().optional(),
    // MCP has no choice of numbers, and to drop this would let any number pass.
    enum: z.never().optional(),
  }),
  z.object({ type: z.literal('boolean'), ...label, default: z.boolean().optional() }),
  z.object({
    type: z.literal('array'),
    ...label,
    default: z.array(z.string()).optional(),
    minItems: count,
    maxItems: count,
    items: z.union([
      z.object({ anyOf: titledValues }),
      z.object({ type: z.literal('string').optional(), enum: values }),
    ]),
  }),
]);
export type Property = z.infer<typeof propertySchema>;

/** MCP's `requestedSchema`. */
export interface RequestedSchema {
  type: 'object';
  properties: Record<string, Property>;
  required?: string[];
}
