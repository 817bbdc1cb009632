import type { Caller } from '@app/core';
import { type Ok, okSchema } from '@app/core/core.contract.js';
import { IdParam, Returns } from '@app/http';
import { Body, Controller, Delete, Get, Post } from '@nestjs/common';
import { CurrentCaller } from './access.js';
import {
  type IssuedToken,
  issuedTokenSchema,
  type NewToken,
  newTokenSchema,
  type Token,
  tokenSchema,
} from './accounts.contract.js';
import { Credentials } from './credentials.service.js';

@Controller('api/tokens')
export class TokensController {
  constructor(private readonly credentials: Credentials) {}

  @Get()
  @Returns(tokenSchema.array(), 'Your personal tokens')
  list(@CurrentCaller() caller: Caller): Promise<Token[]> {
    return this.credentials.listTokens(caller.userId);
  }

  @Post()
  @Returns(issuedTokenSchema, 'Make a personal token, which is shown only this once')
  issue(
    @CurrentCaller() caller: Caller,
    @Body({ schema: newTokenSchema }) token: NewToken,
  ): Promise<IssuedToken> {
    return this.credentials.issueToken(caller.userId, token);
  }

  @Delete(':id')
  @Returns(okSchema, 'Revoke a personal token')
  async revoke(@CurrentCaller() caller: Caller, @IdParam() id: number): Promise<Ok> {
    await this.credentials.revokeToken(caller.userId, id);
    return { ok: true };
  }
}
