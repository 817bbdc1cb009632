import { AdminOnly, CurrentCaller } from '@app/accounts';
import { AppError, type Caller, type Provider } from '@app/core';
import { providerSchema } from '@app/core/core.contract.js';
import { Returns } from '@app/http';
import { Controller, Param, Post } from '@nestjs/common';
import { ConnectionTest } from './connection-test.js';
import { type TestResult, testResultSchema } from './llm.contract.js';

@Controller('api/admin/providers')
@AdminOnly()
export class ConnectionTestController {
  constructor(private readonly connectionTest: ConnectionTest) {}

  @Post(':provider/test')
  @Returns(testResultSchema, 'Send a small request to a model, and say how long it took or why it failed')
  async test(
    @CurrentCaller() { userId, language }: Caller,
    @Param('provider', { schema: providerSchema }) provider: Provider,
  ): Promise<TestResult> {
    try {
      return { ok: true, duration_ms: await this.connectionTest.run(provider, userId) };
    } catch (error) {
      if (!(error instanceof AppError) || error.kind !== 'outside_failure') throw error;
      return { ok: false, code: error.code, message: error.text[language] };
    }
  }
}
