import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { createInterface } from 'node:readline';

/** What a request of 2026 carries in place of a session. */
const envelope = (capabilities: object) => ({
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': capabilities,
});

/** Speaks MCP by hand, for what the SDKs' clients would never send. */
export class RawMcp {
  constructor(
    readonly url: string,
    readonly headers: Record<string, string>,
  ) {}

  static of(url: string, token: string) {
    return new RawMcp(url, {
      authorization: `Bearer ${token}`,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
    });
  }

  with(headers: Record<string, string>, url = this.url) {
    return new RawMcp(url, { ...this.headers, ...headers });
  }

  /** Returns once the headers are there. `next` gives each message of the reply, and `result` skips to its end. */
  async open(body: object | string, method = 'POST') {
    // Not `fetch`, which lets nobody choose the Host.
    const sent = request(`${this.url}/mcp`, { method, headers: this.headers, agent: false });
    sent.end(
      typeof body === 'string'
        ? body
        : JSON.stringify(Array.isArray(body) ? body : { jsonrpc: '2.0', ...body }),
    );
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    // A reply that is cut off shows in what is missing from it.
    const reader = createInterface({ input: response }).on('error', () => {});
    const lines = reader[Symbol.asyncIterator]();

    async function next(): Promise<any> {
      const { done, value } = await lines.next();
      if (done) return undefined;
      const json = /^(?:data: )?([[{].*)/.exec(value)?.[1];
      return json ? JSON.parse(json) : next();
    }
    const result = async (): Promise<any> => (await next()).result ?? result();
    return { status: response.statusCode, headers: response.headers, next, result };
  }

  /** The status and headers, with the fields of the reply's first message. */
  async post(body: object | string, method?: string) {
    const { status, headers, next } = await this.open(body, method);
    return { status, headers, ...(await next()) };
  }

  async initialize(protocolVersion = '2025-11-25', capabilities: object = { elicitation: {} }) {
    const params = { protocolVersion, capabilities, clientInfo: { name: 'raw', version: '1' } };
    const { headers, result } = await this.post({ id: 0, method: 'initialize', params });
    return this.with({
      'mcp-session-id': headers['mcp-session-id'],
      'mcp-protocol-version': result.protocolVersion,
    });
  }

  call(name: string, input: object = {}) {
    return this.open({ id: 1, method: 'tools/call', params: { name, arguments: input } });
  }

  post2026(
    method: string,
    params: { name?: string; [key: string]: unknown },
    capabilities: object = { elicitation: {} },
  ) {
    const headers = {
      'mcp-protocol-version': '2026-07-28',
      'mcp-method': method,
      'mcp-name': params.name ?? '',
    };
    const _meta = { ...envelope(capabilities), ...(params._meta as object) };
    return this.with(headers).post({ id: 1, method, params: { ...params, _meta } });
  }
}
