import { createCipheriv, createDecipheriv, randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

const CIPHER = 'aes-256-gcm';
const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts with a key in a file, so that a copy of the database alone reveals nothing. */
export class Vault {
  constructor(private readonly keyFile: string) {}

  /** The result opens only for the same `owner`. */
  seal(text: string, owner: string): string {
    if (!existsSync(this.keyFile)) this.makeKey();
    const key = readFileSync(this.keyFile);
    if (key.length !== KEY_BYTES) throw new Error(`${this.keyFile} is damaged. Restore it, or delete it.`);

    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, key, nonce).setAAD(Buffer.from(owner));
    return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString(
      'base64',
    );
  }

  /** Undefined if the key is lost, or the text was altered or sealed for another owner. */
  open(sealed: string, owner: string): string | undefined {
    if (!existsSync(this.keyFile)) return undefined;
    const key = readFileSync(this.keyFile);
    const bytes = Buffer.from(sealed, 'base64');
    try {
      const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), {
        authTagLength: TAG_BYTES,
      });
      decipher.setAAD(Buffer.from(owner)).setAuthTag(bytes.subarray(-TAG_BYTES));
      return Buffer.concat([
        decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)),
        decipher.final(),
      ]).toString();
    } catch {
      return undefined;
    }
  }

  /** Replicas share the file. A link appears whole, and fails if another's key came first. */
  private makeKey(): void {
    const draft = `${this.keyFile}.${randomUUID()}`;
    try {
      writeFileSync(draft, randomBytes(KEY_BYTES), { mode: 0o600, flush: true });
      linkSync(draft, this.keyFile);
    } catch (error) {
      if (!existsSync(this.keyFile)) throw error;
    } finally {
      rmSync(draft, { force: true });
    }
  }
}
