import { createHash } from 'node:crypto';

/** 132 bits of SHA-256: short, since a context stores one for each of its entries. */
export function digest(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 22);
}
