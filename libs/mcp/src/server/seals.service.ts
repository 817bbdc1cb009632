import { SigningKey } from '@app/accounts';
import { Injectable } from '@nestjs/common';
import { JwtService } from '@nestjs/jwt';
import type { z } from 'zod';

/**
 * Signs what a client holds for us, so that any process can trust it, also after a restart. A seal is readable,
 * and grants nothing without a token, so it does not expire.
 */
@Injectable()
export class Seals {
  private readonly jwt = new JwtService();

  constructor(private readonly key: SigningKey) {}

  seal(content: object, boundTo: unknown[]): string {
    return this.jwt.sign(content, { secret: this.secretFor(boundTo), noTimestamp: true });
  }

  /** Undefined when the text was changed, or was bound to something else. */
  open<Content>(schema: z.ZodType<Content>, text: string, boundTo: unknown[]): Content | undefined {
    try {
      return schema.parse(this.jwt.verify(text, { secret: this.secretFor(boundTo), algorithms: ['HS256'] }));
    } catch {
      return undefined;
    }
  }

  private secretFor(boundTo: unknown[]): string {
    return JSON.stringify([this.key.secret, ...boundTo], withSortedKeys);
  }
}

// A client need not keep the order of an object's keys when it repeats a call.
function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
