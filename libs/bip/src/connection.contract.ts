import { idSchema, textSchema } from '@app/core/core.contract.js';
import { z } from 'zod';

export const bipLoginSchema = z.object({
  cookie: textSchema(50_000).describe('A Cookie header, or a request to the portal copied as cURL'),
});
export type BipLogin = z.infer<typeof bipLoginSchema>;

export const bipConnectionSchema = z
  .object({
    connected: z.boolean(),
    expired: z.boolean().describe('The portal has refused the stored login, so the user must reconnect'),
    user: z
      .object({ name: z.string().nullable(), email: z.string().nullable() })
      .nullable()
      .describe('Whom the portal knows by this login'),
    portal_url: z.string().nullable().describe('Null until an admin sets BIP_BASE_URL'),
    simulated: z.boolean(),
    pairing: z
      .object({ id: idSchema, last_used_at: z.string().nullable() })
      .nullable()
      .describe("The browser extension that may send this user's login"),
  })
  .meta({ id: 'BipConnection' });
export type BipConnection = z.infer<typeof bipConnectionSchema>;

export const bipPairingSchema = z.object({
  id: idSchema,
  token: z.string().describe('Good for PUT /api/bip/extension/session alone'),
});
export type BipPairing = z.infer<typeof bipPairingSchema>;
