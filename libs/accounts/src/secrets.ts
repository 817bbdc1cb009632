import { createHash, randomBytes } from 'node:crypto';
import bcrypt from 'bcrypt';

const BCRYPT_COST = 12;

// Matches no password, and takes as long to compare as a real hash, so timing does not show who has an account.
export const NO_PASSWORD = `$2b$${BCRYPT_COST}$${'.'.repeat(53)}`;

export const randomSecret = (): string => randomBytes(32).toString('base64url');

export const randomPassword = (): string => randomBytes(10).toString('hex');

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

export const hashPassword = (password: string): Promise<string> => bcrypt.hash(password, BCRYPT_COST);

export function passwordMatches(password: string, hash: string = NO_PASSWORD): Promise<boolean> {
  return bcrypt.compare(password, hash);
}
