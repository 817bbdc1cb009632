import { z } from 'zod';

export const signInOfferSchema = z.object({
  enabled: z.boolean(),
  name: z.string().nullable().describe('What the company calls its sign-in'),
});
export type SignInOffer = z.infer<typeof signInOfferSchema>;

export const signInRequestSchema = z.object({
  return_to: z
    .string()
    .max(2000)
    // A browser takes `//host` and `/\host` for another site, and skips tabs and line ends.
    .regex(/^\/(?![/\\])[!-~]*$/, 'must be a path on this server, such as /files')
    .default('/'),
});
export type SignInRequest = z.infer<typeof signInRequestSchema>;

export const attachRequestSchema = signInRequestSchema.extend({ password: z.string().max(1000) });
export type AttachRequest = z.infer<typeof attachRequestSchema>;

export const signInRedirectSchema = z.object({ redirect_to: z.string().describe("The provider's page") });
export type SignInRedirect = z.infer<typeof signInRedirectSchema>;
