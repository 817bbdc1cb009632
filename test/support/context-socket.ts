import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { installedPath } from '@app/core';
import { WebSocket } from 'ws';
import type { Client } from './client.js';
import { until } from './fixtures.js';
import { scratchFolder } from './storage.js';

/** A part of Atrium's own source, in a folder that a test may edit. */
export function ownSource() {
  const root = scratchFolder();
  for (const path of ['package.json', 'libs/core', 'libs/llm', 'docs/architecture.md'])
    cpSync(installedPath(path), join(root, path), { recursive: true });
  return root;
}

/** One end of a WebSocket with Atrium, which keeps all that arrives. */
export class ContextSocket {
  readonly messages: any[] = [];
  /** The code and the reason. */
  readonly closed: Promise<[number, string]>;

  constructor(readonly socket: WebSocket) {
    socket.on('message', (data: Buffer) => this.messages.push(JSON.parse(data.toString())));
    this.closed = new Promise((resolve) =>
      socket.on('close', (code, why) => resolve([code, why.toString()])),
    );
  }

  /** A refusal is thrown as `{status, code}`. */
  static async open({ url, headers }: Client) {
    const socket = new WebSocket(`${url.replace('http', 'ws')}/api/context/ws`, { headers });
    const opened = new ContextSocket(socket);
    socket.on('unexpected-response', (_, response) => {
      void json(response).then(({ error }: any) =>
        socket.emit('error', { status: response.statusCode, code: error.code }),
      );
    });
    await once(socket, 'open');
    return opened;
  }

  /** The payloads of the notifications so far. */
  get news() {
    return this.messages.filter(({ type }) => type === 'notification').map(({ payload }) => payload);
  }

  /** Returns the request's id. */
  send(method: string, params: object) {
    const id = randomUUID();
    this.socket.send(JSON.stringify({ type: 'request', id, payload: { method, params } }));
    return id;
  }

  async call(method: string, params: object) {
    const id = this.send(method, params);
    const response = () => this.messages.find((message) => message.id === id);
    await until(response);
    return response();
  }

  /** The result of a call that has to succeed. */
  async ok(method: string, params: object) {
    const { result, error } = await this.call(method, params);
    if (error) throw new Error(`${method}: ${JSON.stringify(error)}`);
    return result;
  }

  hears(event: string, path: string) {
    return until(() => this.news.some((each) => each.event === event && each.path === path));
  }

  close() {
    this.socket.close();
    return this.closed;
  }
}

export const post = (user: Client, method: string, params: object) =>
  user.call('POST', '/api/context', { type: 'request', method, params });

export const grant = (admin: Client, { id }: { id: number }, grants: Record<string, boolean>) =>
  admin.ok('PUT', `/api/admin/users/${id}/context-permissions`, { grants });
