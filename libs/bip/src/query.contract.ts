import { leftOutSchema, optionalText, textSchema } from '@app/core/core.contract.js';
import { z } from 'zod';

const valueSchema = z.union([textSchema(200), z.number(), z.boolean()]);

export const bipResourceChoiceSchema = z.object({
  resource: optionalText(200).describe('Gives this resource alone, with its fields'),
});
export type BipResourceChoice = z.infer<typeof bipResourceChoiceSchema>;

export const bipResourcesSchema = z
  .object({
    resources: z.array(
      z.object({
        key: z.string(),
        label: z.string(),
        description: z.string().nullable(),
        usual_where: z
          .array(z.object({ field: z.string(), op: z.string(), value: z.string() }))
          .optional()
          .describe('Conditions that most questions want. query_bip does not add them.'),
        fields: z
          .array(
            z.object({
              name: z.string(),
              label: z.string(),
              type: z.string(),
              options: z.array(z.string()).optional(),
              related: z.string().optional().describe('The resource that it points to'),
              about: z.string().optional(),
              filter: z
                .boolean()
                .describe('The portal can filter by it, which is quicker than reading every row'),
            }),
          )
          .optional(),
      }),
    ),
    left_out: leftOutSchema,
  })
  .meta({ id: 'BipResources' });
export type BipResources = z.infer<typeof bipResourcesSchema>;

export const bipQuerySchema = z
  .strictObject({
    resource: textSchema(200).describe('A key from list_bip_resources, such as students'),
    search: optionalText(200).describe("One phrase for the portal's own search box"),
    where: z
      .array(
        z.strictObject({
          field: textSchema(200),
          op: z.enum(['is', 'not', 'contains', 'at_least', 'at_most', 'above', 'below']).default('is'),
          value: z
            .union([valueSchema, z.array(valueSchema).min(1).max(20)])
            .describe('A name or id, a label, a number or a date as 2031-02-14. A list means any of them.'),
        }),
      )
      .max(12)
      .default([])
      .describe('Conditions that must all hold'),
    mine: z.boolean().default(false).describe("Only the user's own records"),
    id: z
      .union([textSchema(100), z.number().int()])
      .optional()
      .describe('Gives this record alone, with the long texts that lists leave out'),
    count_only: z.boolean().default(false).describe('Gives the number of records, and no rows'),
    offset: z.number().int().min(0).default(0).describe('How many rows to skip'),
    limit: z.number().int().min(1).max(1000).default(25).describe('How many rows to return'),
  })
  .refine(({ id, search, where }) => id === undefined || (!search && where.length === 0), {
    path: ['id'],
    message: 'cannot be combined with search or where',
  })
  .meta({
    id: 'BipQuery',
    example: { resource: 'students', where: [{ field: 'department', value: 'CSE' }], count_only: true },
  });
export type BipQuery = z.infer<typeof bipQuerySchema>;

export const bipRowsSchema = z
  .object({
    total: z.number().describe('How many rows match, whatever the limit'),
    complete: z.boolean().describe('False when not all rows could be read, so that more may match'),
    notes: z.array(z.string()).describe('How the conditions were understood, and what is missing'),
    columns: z.array(z.string()),
    rows: z.array(z.array(z.union([z.string(), z.number(), z.boolean(), z.null()]))),
    url: z.string().describe("The portal's own page"),
    left_out: leftOutSchema,
  })
  .meta({ id: 'BipRows' });
export type BipRows = z.infer<typeof bipRowsSchema>;
