import { StoredValues } from '@app/database';
import type { Provider } from '@nestjs/common';
import { z } from 'zod';
import { randomSecret } from './secrets.js';

/** Signs login cookies and what MCP clients hand back. It is made on the first start and kept in the database. */
export class SigningKey {
  constructor(readonly secret: string) {}
}

export const signingKeyProvider: Provider = {
  provide: SigningKey,
  inject: [StoredValues],
  useFactory: async (values: StoredValues) =>
    new SigningKey(z.string().parse(await values.setIfAbsent('signing_key', randomSecret()))),
};
