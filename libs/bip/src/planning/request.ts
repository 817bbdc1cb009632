import { z } from 'zod';

const wordsSchema = z.string().trim().max(200);
/** Small models write a number for "5", and null or "" for what they leave out. */
const valueSchema = z.union([wordsSchema.min(1), z.number(), z.boolean()]);

const filterSchema = z.object({
  field: wordsSchema,
  op: z.enum(['is', 'not', 'contains', 'at_least', 'at_most', 'above', 'below']).nullish(),
  value: z.union([valueSchema, z.array(valueSchema).min(1).max(20)]),
});
/** A condition in the user's words. With several values, any one of them will do. */
export type Filter = z.infer<typeof filterSchema>;

const selectionSchema = z.object({
  resource: wordsSchema.nullish(),
  mine: z.boolean().nullish(),
  where: z.array(filterSchema).max(12).nullish(),
});
export type Selection = z.infer<typeof selectionSchema>;

export const requestSchema = selectionSchema.extend({
  kind: z.enum(['count', 'list', 'details', 'teachers', 'compute', 'read', 'none']),
  name: wordsSchema.nullish(),
  fields: z.array(wordsSchema).max(20).nullish(),
  group_by: wordsSchema.nullish(),
  order_by: wordsSchema.nullish(),
  descending: z.boolean().nullish(),
  limit: z.number().int().nonnegative().nullish(),
  join: z.array(selectionSchema).max(3).nullish(),
  question: z.string().max(2000).nullish(),
});
/** What a question asks for, in the user's words. The rules and the model both write it, and neither is trusted. */
export type Request = z.infer<typeof requestSchema>;

/** As a value: the same as in the user's own record, as in "my department". */
export const MY_OWN = 'my';
/** As a field: the student whom a record belongs to, through however many relations. */
export const OWNER = 'student';

/** As a field: wherever the resource holds a town, a state or a country. */
export const PLACE = 'place';

export function valuesOf({ value }: Filter): string[] {
  return [value].flat().map(String);
}
