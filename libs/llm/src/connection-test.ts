import { randomUUID } from 'node:crypto';
import type { Provider } from '@app/core';
import { Injectable } from '@nestjs/common';
import { GREETING } from './connection-test.prompt.js';
import { LlmGateway } from './llm-gateway.js';

@Injectable()
export class ConnectionTest {
  constructor(private readonly gateway: LlmGateway) {}

  /** Sends a small request the way of any other, and returns the milliseconds that it took. */
  async run(provider: Provider, userId: number | null): Promise<number> {
    const started = performance.now();
    const request = { provider, internalOnly: false, userId, requestId: randomUUID() };
    await this.gateway.complete({ ...request, messages: [GREETING], signal: new AbortController().signal });
    return Math.round(performance.now() - started);
  }
}
