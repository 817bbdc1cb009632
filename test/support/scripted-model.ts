import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export interface ScriptedRequest {
  headers: IncomingHttpHeaders;
  body: any;
}

/** The model's text, or a function that returns it. A function that returns nothing answers by itself, or never. */
export type Reply =
  string | ((request: ScriptedRequest, response: ServerResponse) => string | void | Promise<string | void>);

/** Writes server-sent events and leaves the stream open. */
export function sendEvents(response: ServerResponse, ...events: (object | '[DONE]')[]) {
  if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events)
    response.write(`data: ${event === '[DONE]' ? event : JSON.stringify(event)}\n\n`);
}

export function chunk(delta: object, finishReason: string | null = null) {
  return { choices: [{ index: 0, delta, finish_reason: finishReason }] };
}

/** A reply for which the provider reports this many tokens. */
export function costing(tokens: number, content: string): Reply {
  const usage = { prompt_tokens: tokens - 1, completion_tokens: 1 };
  return (_request, response) => {
    sendEvents(response, chunk({ content }), chunk({}, 'stop'), { choices: [], usage }, '[DONE]');
    response.end();
  };
}

/** An OpenAI-compatible server on loopback that says what the test tells it to. */
export class ScriptedModel {
  requests: ScriptedRequest[] = [];
  private replies: Reply[] = [];
  private readonly server = createServer((request, response) => {
    this.answer(request, response).catch((error) => response.destroy(error));
  });

  static async start() {
    const model = new ScriptedModel();
    await once(model.server.listen(0, '127.0.0.1'), 'listening');
    return model;
  }

  env(provider: 'internal' | 'external'): Record<string, string> {
    const prefix = `LLM_${provider.toUpperCase()}`;
    const { port } = this.server.address() as AddressInfo;
    return {
      [`${prefix}_BASE_URL`]: `http://127.0.0.1:${port}/v1`,
      [`${prefix}_MODEL`]: `scripted-${provider}`,
    };
  }

  /** One reply for each call, and the last for every call after that. Forgets the earlier requests. */
  script(...replies: Reply[]) {
    this.replies = replies;
    this.requests = [];
  }

  async stop() {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }

  private async answer(incoming: IncomingMessage, response: ServerResponse) {
    const request = { headers: incoming.headers, body: await json(incoming) };
    const reply = this.replies[this.requests.length] ?? this.replies.at(-1);
    this.requests.push(request);
    if (incoming.url !== '/v1/chat/completions' || reply === undefined) {
      response.writeHead(404).end(`Nothing is scripted for ${incoming.url}`);
      return;
    }

    const text = typeof reply === 'string' ? reply : await reply(request, response);
    if (typeof text !== 'string') return;
    const pieces = text.match(/.{1,7}/gsu) ?? [];
    sendEvents(
      response,
      chunk({ role: 'assistant' }),
      ...pieces.map((content) => chunk({ content })),
      chunk({}, 'stop'),
      { choices: [], usage: { prompt_tokens: 100, completion_tokens: pieces.length } },
      '[DONE]',
    );
    response.end();
  }
}
