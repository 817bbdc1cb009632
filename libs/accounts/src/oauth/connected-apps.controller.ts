import type { Caller } from '@app/core';
import { type Ok, okSchema } from '@app/core/core.contract.js';
import { IdParam, Returns } from '@app/http';
import { Controller, Delete, Get } from '@nestjs/common';
import { CurrentCaller } from '../access.js';
import { type Token, tokenSchema } from '../accounts.contract.js';
import { ConnectedApps } from './connected-apps.service.js';

@Controller('api/connected-apps')
export class ConnectedAppsController {
  constructor(private readonly apps: ConnectedApps) {}

  @Get()
  @Returns(tokenSchema.array(), 'The MCP clients that you have let in by OAuth')
  list(@CurrentCaller() caller: Caller): Promise<Token[]> {
    return this.apps.list(caller.userId);
  }

  @Delete(':id')
  @Returns(okSchema, "Revoke an app's access")
  async revoke(@CurrentCaller() caller: Caller, @IdParam() id: number): Promise<Ok> {
    await this.apps.revoke(caller.userId, id);
    return { ok: true };
  }
}
