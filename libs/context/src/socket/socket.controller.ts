import type { Server } from 'node:http';
import { CurrentCaller, type LoggedInCaller } from '@app/accounts';
import { AppError } from '@app/core';
import { isUpgrade } from '@app/http';
import { Controller, Get, type OnModuleInit, Req, Res } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Quota } from './quota.js';
import { routeUpgrades } from './route-upgrades.js';
import { SocketRequests } from './socket-requests.service.js';

const PATH = '/api/context/ws';
/** As for the body of a POST. */
const MAX_MESSAGE_BYTES = 1_048_576;

@Controller(PATH)
export class SocketController implements OnModuleInit {
  private readonly quota = new Quota(20, 'TOO_MANY_CONNECTIONS', {
    en: 'open WebSockets',
    zh: ' WebSocket 连接',
  });

  constructor(
    private readonly host: HttpAdapterHost,
    private readonly requests: SocketRequests,
  ) {}

  onModuleInit(): void {
    // A command such as `atrium ask` has no server.
    if (this.host.httpAdapter) routeUpgrades(this.host.httpAdapter.getHttpServer() as Server, PATH);
  }

  @Get()
  @ApiOperation({ summary: 'A WebSocket for context messages and notifications' })
  @ApiResponse({ status: 101, description: 'The WebSocket is open' })
  async open(
    @CurrentCaller() caller: LoggedInCaller,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    if (!isUpgrade(request)) throw notAnUpgrade();
    const { WebSocketServer } = await import('ws');
    const { socket } = request;
    if (socket.destroyed) return;
    socket.once('close', this.quota.take(caller.userId));
    response.detachSocket(socket);
    const server = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
    server.handleUpgrade(request, socket, Buffer.alloc(0), (opened) => this.requests.serve(opened, caller));
  }
}

function notAnUpgrade(): AppError {
  return new AppError('bad_input', 'WEBSOCKET_REQUIRED', {
    en: 'This address takes only a WebSocket. A proxy must pass on the headers Upgrade and Connection.',
    zh: '此地址只接受 WebSocket 连接。代理须转发 Upgrade 和 Connection 请求头。',
  });
}
