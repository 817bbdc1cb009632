import { Credentials, type LoggedInCaller } from '@app/accounts';
import { parseJson } from '@app/core';
import { Injectable } from '@nestjs/common';
import PQueue from 'p-queue';
import type { WebSocket } from 'ws';
import { ContextError, invalidMessage } from '../protocol/context-errors.js';
import { Protocol, refusalOf } from '../protocol/protocol.service.js';
import type { Peer } from './peer.js';
import { Peers } from './peers.service.js';

const AT_ONCE = 8;
const MAX_IN_FLIGHT = 64;
const MAX_UNREAD_REFUSALS = 1000;

/** Answers the messages of a WebSocket. A request is in flight until its response has left the process. */
@Injectable()
export class SocketRequests {
  constructor(
    private readonly credentials: Credentials,
    private readonly peers: Peers,
    private readonly protocol: Protocol,
  ) {}

  serve(socket: WebSocket, caller: LoggedInCaller): void {
    const peer = this.peers.add(socket);
    peer.keepConfirming(() => this.credentials.confirm(caller));
    const requests = new PQueue({ concurrency: AT_ONCE });
    let unreadRefusals = 0;
    const refuse = (message: unknown, failure: ContextError): void => {
      if (++unreadRefusals > MAX_UNREAD_REFUSALS) return peer.fail(tooManyRequests());
      void peer.send(refusalOf(message, failure, caller)).then(() => unreadRefusals--);
    };

    socket.on('message', (data: Buffer) => {
      if (peer.signal.aborted) return;
      const message = parseJson(data.toString());
      if (message === undefined) refuse({}, invalidMessage({ en: 'it is not JSON', zh: '内容不是 JSON' }));
      else if (requests.size + requests.pending >= MAX_IN_FLIGHT) refuse(message, tooManyRequests());
      else requests.add(() => this.answer(message, peer, caller)).catch((error: unknown) => peer.fail(error));
    });
  }

  private async answer(message: unknown, peer: Peer, caller: LoggedInCaller): Promise<void> {
    const confirm = (): Promise<void> => this.credentials.confirm(caller);
    if (!(await peer.passes(confirm))) return;
    let markAnswered!: () => void;
    const answered = new Promise<void>((resolve) => (markAnswered = resolve));
    const connection = { caller, signal: peer.signal, socket: { peer, answered } };
    const response = await this.protocol.handle(message, caller, connection);
    if (await peer.passes(confirm)) await peer.send(response);
    markAnswered();
  }
}

function tooManyRequests(): ContextError {
  const text = {
    en: `This connection has ${MAX_IN_FLIGHT} requests in flight. Wait for a response first.`,
    zh: `此连接已有 ${MAX_IN_FLIGHT} 个未完成的请求，请先等待响应。`,
  };
  return new ContextError('too_fast', 'TOO_MANY_REQUESTS', text, { limit: MAX_IN_FLIGHT });
}
