import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { Server as Server2025 } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { createMcpHandler, inputRequired, Server as Server2026 } from '@modelcontextprotocol/server';
import { OUTSIDE_TOOLS, type OutsideTool, type ToolContext } from './outside-tools.js';

export const REVISIONS = ['2025', '2026'] as const;
export type Revision = (typeof REVISIONS)[number];

const INFO = { name: 'a-name-of-its-own', version: '1.0.0' };
const OPTIONS = { capabilities: { tools: {} } };

/** Atrium reads the file on each use, so a test can write it at any time. */
export function listServers({ dataDir }: { dataDir: string }, mcpServers: Record<string, object>) {
  writeFileSync(join(dataDir, 'mcp-servers.json'), JSON.stringify({ mcpServers }));
}

/** A plain HTTP server on a free loopback port. */
export async function listen(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

class NeedsInput extends Error {
  constructor(readonly requests: Record<string, any>) {
    super();
  }
}

/** Someone else's MCP server, made with the official SDK of one revision. */
export class OutsideServer {
  /** Each `tools/call` that arrived. On 2026 every round is one. */
  calls: { name: string; id: unknown; signal: AbortSignal }[] = [];
  headers: IncomingHttpHeaders[] = [];
  /** The open sessions of 2025. */
  readonly sessions = new Map<string, StreamableHTTPServerTransport>();
  private readonly transports: StreamableHTTPServerTransport[] = [];
  private http!: Awaited<ReturnType<typeof listen>>;

  private constructor(readonly tools: Record<string, OutsideTool>) {}

  static async start(revision: Revision, moreTools: Record<string, OutsideTool> = {}) {
    const server = new OutsideServer({ ...OUTSIDE_TOOLS, ...moreTools });
    const serve = revision === '2025' ? server.serve2025() : server.serve2026();
    server.http = await listen((request, response) => {
      server.headers.push(request.headers);
      serve(request, response).catch((error) => response.destroy(error));
    });
    return server;
  }

  /** For `listServers`, with every tool allowed. */
  get entry() {
    return { url: this.http.url, tools: Object.keys(this.tools) };
  }

  async stop() {
    await this.http.stop();
    // A form that nobody answered would keep its timer, and with it the test process.
    await Promise.all(this.transports.map((transport) => transport.close()));
  }

  private list = (): any => ({
    tools: Object.entries(this.tools).map(([name, { description, inputSchema, annotations }]) => ({
      name,
      description,
      annotations,
      inputSchema: inputSchema ?? { type: 'object' },
    })),
  });

  private async run(
    params: any,
    id: unknown,
    notify: (notice: any) => Promise<void>,
    rest: Omit<ToolContext, 'progress'>,
  ) {
    this.calls.push({ name: params.name, id, signal: rest.signal });
    const { progressToken } = params._meta;
    return this.tools[params.name]!.run(params.arguments, {
      ...rest,
      progress: (progress, total, message) =>
        notify({ method: 'notifications/progress', params: { progressToken, progress, total, message } }),
    }) as Promise<any>;
  }

  private serve2025() {
    return async (...[request, response]: Parameters<RequestListener>) => {
      const session = this.sessions.get(String(request.headers['mcp-session-id']));
      await (session ?? (await this.newSession())).handleRequest(request, response);
    };
  }

  private async newSession() {
    const server = new Server2025(INFO, OPTIONS);
    server.setRequestHandler(ListToolsRequestSchema, this.list);
    server.setRequestHandler(CallToolRequestSchema, ({ params }, { requestId, signal, sendNotification }) =>
      this.run(params, requestId, sendNotification, {
        signal,
        async ask(requests, withdrawal) {
          const options = { relatedRequestId: requestId, timeout: 600_000, signal: withdrawal };
          const answers = Object.entries<any>(requests).map(async ([key, form]) => [
            key,
            await server.elicitInput(form, options),
          ]);
          return Object.fromEntries(await Promise.all(answers));
        },
      }),
    );
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void this.sessions.set(id, transport),
      onsessionclosed: (id) => void this.sessions.delete(id),
    });
    this.transports.push(transport);
    await server.connect(transport);
    return transport;
  }

  private serve2026() {
    const factory = () => {
      const server = new Server2026(INFO, OPTIONS);
      server.setRequestHandler('tools/list', this.list);
      server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
        const known = { ...JSON.parse(mcpReq.requestState<string>() ?? '{}'), ...mcpReq.inputResponses };
        const ask = (requests: Record<string, object>) =>
          Object.keys(requests).every((key) => key in known)
            ? Promise.resolve(Object.fromEntries(Object.keys(requests).map((key) => [key, known[key]])))
            : Promise.reject(new NeedsInput(requests));
        try {
          return await this.run(params, mcpReq.id, mcpReq.notify, { signal: mcpReq.signal, ask });
        } catch (error) {
          if (!(error instanceof NeedsInput)) throw error;
          const requests = Object.entries(error.requests).map(([key, form]) => [
            key,
            form.mode === 'url'
              ? inputRequired.elicitUrl({ message: form.message, url: form.url })
              : inputRequired.elicit(form),
          ]);
          const inputRequests = Object.fromEntries(requests);
          return inputRequired({ inputRequests, requestState: JSON.stringify(known) });
        }
      });
      return server;
    };
    return toNodeHandler(createMcpHandler(factory, { legacy: 'reject' }));
  }
}
