import { CurrentCaller } from '@app/accounts';
import type { Caller } from '@app/core';
import { Returns } from '@app/http';
import { Body, Controller, Delete, Get, Post } from '@nestjs/common';
import {
  type BipConnection,
  bipConnectionSchema,
  type BipLogin,
  bipLoginSchema,
} from '../connection.contract.js';
import { Connections } from './connections.service.js';

@Controller('api/bip/session')
export class ConnectionController {
  constructor(private readonly connections: Connections) {}

  @Get()
  @Returns(bipConnectionSchema, 'Your connection to the college portal')
  status(@CurrentCaller() { userId }: Caller): Promise<BipConnection> {
    return this.connections.status(userId);
  }

  @Post()
  @Returns(bipConnectionSchema, 'Connect with your own login, once the portal has accepted it')
  async connect(
    @CurrentCaller() { userId }: Caller,
    @Body({ schema: bipLoginSchema }) { cookie }: BipLogin,
  ): Promise<BipConnection> {
    await this.connections.connect(userId, cookie);
    return this.connections.status(userId);
  }

  @Delete()
  @Returns(bipConnectionSchema, 'Forget your login and its caches, and unpair the extension')
  async disconnect(@CurrentCaller() { userId }: Caller): Promise<BipConnection> {
    await this.connections.disconnect(userId);
    return this.connections.status(userId);
  }
}
