import { textSchema } from '@app/core/core.contract.js';
import { z } from 'zod';

export const bipLoginSchema = z.object({
  cookie: textSchema(50_000).describe('A Cookie header, or a request to the portal copied as cURL'),
});
export type BipLogin = z.infer<typeof bipLoginSchema>;

export const bipConnectionSchema = z
  .object({
    connected: z.boolean(),
    user: z
      .object({ name: z.string().nullable(), email: z.string().nullable() })
      .nullable()
      .describe('Whom the portal knows by this login'),
    portal_url: z.string().nullable().describe('Null until an admin sets BIP_BASE_URL'),
    simulated: z.boolean(),
  })
  .meta({ id: 'BipConnection' });
export type BipConnection = z.infer<typeof bipConnectionSchema>;
