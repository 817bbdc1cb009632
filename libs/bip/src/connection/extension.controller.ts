import { CurrentCaller, ExtensionOnly, type LoggedInCaller, Pairings } from '@app/accounts';
import { Settings } from '@app/config';
import type { Caller } from '@app/core';
import { type Ok, okSchema } from '@app/core/core.contract.js';
import { ownOrigin, Returns } from '@app/http';
import { Body, Controller, Delete, Get, Post, Put, Req, Res } from '@nestjs/common';
import { ApiProduces } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { z } from 'zod';
import { type BipLogin, bipLoginSchema, type BipPairing, bipPairingSchema } from '../connection.contract.js';
import { portalOrigin } from './connection-errors.js';
import { Connections } from './connections.service.js';
import { extensionZip } from './extension-zip.js';

@Controller('api/bip/extension')
export class ExtensionController {
  constructor(
    private readonly settings: Settings,
    private readonly pairings: Pairings,
    private readonly connections: Connections,
  ) {}

  @Get()
  @Returns(z.string(), 'The browser extension, as a zip for this server and its portal. It holds no secret.')
  @ApiProduces('application/zip')
  async download(@Req() request: Request, @Res() response: Response): Promise<void> {
    const zip = await extensionZip({
      portal: portalOrigin(this.settings) + this.settings.bip.novaPath,
      atrium: ownOrigin(request, this.settings.publicUrl),
    });
    response.attachment('atrium-bip-extension.zip').send(zip);
  }

  @Post('pairing')
  @Returns(bipPairingSchema, 'Make a token for the extension, which ends any earlier one')
  pair(@CurrentCaller() { userId }: Caller): Promise<BipPairing> {
    return this.pairings.pair(userId);
  }

  @Delete('pairing')
  @Returns(okSchema, "Revoke the extension's token")
  async unpair(@CurrentCaller() { userId }: Caller): Promise<Ok> {
    await this.pairings.unpair(userId);
    return { ok: true };
  }

  @Put('session')
  @ExtensionOnly()
  @Returns(okSchema, "Hand in the portal's cookies, with the extension's token")
  async renew(
    @CurrentCaller() caller: LoggedInCaller,
    @Body({ schema: bipLoginSchema }) { cookie }: BipLogin,
  ): Promise<Ok> {
    await this.connections.renew(caller, cookie);
    return { ok: true };
  }
}
