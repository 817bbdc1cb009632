import { randomUUID } from 'node:crypto';
import { parseInput } from '@app/core';
import {
  InitializeRequestSchema,
  LATEST_PROTOCOL_VERSION,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/sdk/types.js';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { formSupportOf, formSupportSchema, NO_FORMS } from './client-forms.js';
import type { Exchange } from './exchange.js';
import { HttpRefusal, RPC_CODES } from './rpc-error.js';
import { Seals } from './seals.service.js';

const HEADER = 'Mcp-Session-Id';

const openingSchema = z.object({ method: z.literal('initialize') });
const sessionSchema = z.object({ id: z.string(), forms: formSupportSchema });
export type Session = z.infer<typeof sessionSchema>;

/** A session is stored nowhere: its signed id holds all that the client said of itself. */
@Injectable()
export class Sessions2025 {
  constructor(private readonly seals: Seals) {}

  /** Begins one on `initialize`. A request with no id is served too, as a session of its own. */
  of({ request, response, body, caller }: Exchange): Session {
    const boundTo = ['session', caller.userId];
    if (openingSchema.safeParse(body).success) {
      const { protocolVersion: wanted, capabilities } = parseInput(InitializeRequestSchema, body).params;
      const revision = SUPPORTED_PROTOCOL_VERSIONS.includes(wanted) ? wanted : LATEST_PROTOCOL_VERSION;
      const begun = { id: randomUUID(), forms: formSupportOf(revision, capabilities) };
      response.set(HEADER, this.seals.seal(begun, boundTo));
      return begun;
    }

    const sealed = request.get(HEADER);
    if (!sealed) return { id: randomUUID(), forms: NO_FORMS };
    const session = this.seals.open(sessionSchema, sealed, boundTo);
    if (!session)
      throw new HttpRefusal(404, RPC_CODES.unknownSession, 'Session not found. Initialize again.');
    return session;
  }
}
