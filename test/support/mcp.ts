import * as v2 from '@modelcontextprotocol/client';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as TransportV1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import type { Client } from './client.js';

/** What the two official clients speak: `@modelcontextprotocol/sdk`, and its successor. */
export const REVISIONS = ['2025-11-25', '2026-07-28'] as const;
export type Revision = (typeof REVISIONS)[number];

export interface McpOptions {
  /** Gets the params of `elicitation/create`, and returns the result. Without it the client declares no forms. */
  onForm?: (params: any, signal: AbortSignal) => any;
  elicitation?: object;
  /** For the SDK's transport, such as an `authProvider` or a `fetch`. */
  transport?: object;
}

interface CallOptions {
  signal?: AbortSignal;
  onprogress?: (progress: any) => void;
}

export async function tokenOf(user: Client, rest: object = {}): Promise<string> {
  return (await user.ok('POST', '/api/tokens', { name: 'mcp', ...rest })).token;
}

/** An official SDK client, over real HTTP. */
export class McpClient {
  private constructor(
    readonly revision: Revision,
    readonly sdk: ClientV1 | v2.Client,
  ) {}

  /** Signs in with a new personal token of the user's. */
  static async of(user: Client, revision: Revision, options?: McpOptions) {
    return McpClient.connect(user.url, await tokenOf(user), revision, options);
  }

  static async connect(
    origin: string,
    token: string | undefined,
    revision: Revision,
    options: McpOptions = {},
  ) {
    const { onForm, elicitation = { form: {} } } = options;
    const info = { name: 'test', version: '1' };
    const capabilities = onForm ? { elicitation } : {};
    const url = new URL('/mcp', origin);
    // A kept-alive socket would outlive a server that a test restarts.
    const headers = { connection: 'close', ...(token && { authorization: `Bearer ${token}` }) };
    const transport = { requestInit: { headers }, ...options.transport };

    let sdk: ClientV1 | v2.Client;
    if (revision === '2025-11-25') {
      sdk = new ClientV1(info, { capabilities });
      if (onForm)
        sdk.setRequestHandler(ElicitRequestSchema, ({ params }, { signal }) => onForm(params, signal));
      await sdk.connect(new TransportV1(url, transport));
    } else {
      sdk = new v2.Client(info, { capabilities, versionNegotiation: { mode: { pin: revision } } });
      if (onForm)
        sdk.setRequestHandler('elicitation/create', ({ params }, { mcpReq }) =>
          onForm(params, mcpReq.signal),
        );
      await sdk.connect(new v2.StreamableHTTPClientTransport(url, transport));
    }
    // From here on, the SDK holds each result against the tool's output schema.
    await sdk.listTools();
    return new McpClient(revision, sdk);
  }

  /** The whole result. A protocol error is thrown. */
  call(name: string, input: Record<string, unknown> = {}, options: CallOptions = {}): Promise<any> {
    const params = { name, arguments: input };
    return this.sdk instanceof ClientV1
      ? this.sdk.callTool(params, undefined, options)
      : this.sdk.callTool(params, options);
  }

  /** The `structuredContent` of a call that has to succeed. */
  async ok(name: string, input?: Record<string, unknown>, options?: CallOptions) {
    const result = await this.call(name, input, options);
    if (result.isError) throw new Error(`${name}: ${result.content[0].text}`);
    return result.structuredContent;
  }

  /** The `{code, message}` of a call that has to fail. */
  async error(name: string, input?: Record<string, unknown>) {
    const { isError, content } = await this.call(name, input);
    if (!isError) throw new Error(`${name} did not fail: ${content[0].text}`);
    return JSON.parse(content[0].text).error;
  }

  upload(name: string, content: string | Uint8Array) {
    return this.ok('upload_file', { name, content_base64: Buffer.from(content).toString('base64') });
  }

  close() {
    return this.sdk.close();
  }
}
