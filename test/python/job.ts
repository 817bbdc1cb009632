import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import type { SandboxService } from '../support/sandbox-service.js';

/** One connection to the service, speaking the worker's protocol. */
export function openJob(service: SandboxService) {
  const socket = connect(service.socket).on('error', () => {});
  const replies = createInterface(socket)[Symbol.asyncIterator]();
  socket.write('{"memoryMb": 2048}\n');

  async function reply(code: string) {
    socket.write(`${JSON.stringify({ code, tables: [], sizes: [] })}\n`);
    return JSON.parse((await replies.next()).value);
  }

  /** The value of `expression`, by way of JSON, once `code` has run. */
  async function value(expression: string, code = '') {
    const answer = await reply(
      `import ctypes, json, os, resource, socket\n${code}\njson.dumps(${expression})`,
    );
    if (!answer.printed) throw new Error(answer.error ?? answer.stopped);
    return JSON.parse(answer.printed[0].text);
  }

  return { reply, value, close: () => once(socket.destroy(), 'close') };
}
