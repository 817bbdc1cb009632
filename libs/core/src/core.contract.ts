import { z } from 'zod';

export const languageSchema = z.enum(['en', 'zh']);
export type Language = z.infer<typeof languageSchema>;

/** A text for people, in every language that Atrium speaks. */
export type Phrase = Record<Language, string>;

export const providerSchema = z.enum(['internal', 'external']);
export type Provider = z.infer<typeof providerSchema>;

// The upper bound is that of PostgreSQL's integer, which rejects a larger value instead of finding nothing.
export const idSchema = z.number().int().min(0).max(2_147_483_647);

export const timeSchema = z.iso.datetime({ offset: true });

/** Text that a person typed. PostgreSQL cannot store NUL, so it is refused at the door. */
export function textSchema(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .min(1)
    .max(maxLength)
    .refine((text) => !text.includes('\0'), 'must not contain a NUL character');
}

/** Forms send a field that was left alone as an empty text, and some clients send null. */
export function optionalText(maxLength: number): z.ZodOptional<z.ZodType<string | undefined>> {
  return z
    .preprocess((text) => (text === '' || text === null ? undefined : text), textSchema(maxLength).optional())
    .optional();
}

export const leftOutSchema = z
  .array(z.string())
  .optional()
  .describe('Only in a reply that was too large for MCP: what is missing from it');

export const okSchema = z.object({ ok: z.literal(true) }).meta({ id: 'Ok' });
export type Ok = z.infer<typeof okSchema>;

export const errorReplySchema = z
  .object({ error: z.object({ code: z.string(), message: z.string() }) })
  .meta({ id: 'Error' });
export type ErrorReply = z.infer<typeof errorReplySchema>;

export const findingStatusSchema = z.enum(['ok', 'skipped', 'warning', 'failed']);
export type FindingStatus = z.infer<typeof findingStatusSchema>;

/** What a capability reports while it runs. */
export const activitySchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('progress'), step: z.string(), text: z.string() }),
  z.object({ type: z.literal('step'), action: z.string(), turn: z.number(), text: z.string() }),
  z.object({ type: z.literal('observation'), turn: z.number(), text: z.string() }),
]);
export type Activity = z.infer<typeof activitySchema>;
