import { clip } from '@app/core';
import { textSchema } from '@app/core/core.contract.js';
import { z } from 'zod';

/** Who the provider says has signed in. Only the issuer and subject identify them. */
export interface Person {
  issuer: string;
  subject: string;
  /** A valid username, which may be taken. */
  username: string;
  displayName: string | undefined;
  verifiedEmail: string | undefined;
}

// A claim that we cannot use counts as absent.
const claimsSchema = z.object({
  preferred_username: z.string().optional().catch(undefined),
  name: textSchema(100).optional().catch(undefined),
  email: z.email().max(200).toLowerCase().optional().catch(undefined),
  email_verified: z.boolean().catch(false),
});

export function readPerson(idToken: { iss: string; sub: string }, userInfo: object = {}): Person {
  const sources = [claimsSchema.parse(idToken), claimsSchema.parse(userInfo)] as const;
  const [first, second] = sources;
  const handle = first.preferred_username ?? second.preferred_username ?? first.email ?? second.email ?? '';
  return {
    issuer: idToken.iss,
    subject: idToken.sub,
    username: clip(handle.replace(/@.*|[^\p{L}\p{N}._-]/gu, ''), 56, '') || 'user',
    displayName: first.name ?? second.name,
    // One source's `email_verified` says nothing of the other's address.
    verifiedEmail: sources.find(({ email, email_verified }) => email && email_verified)?.email,
  };
}
