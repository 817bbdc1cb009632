import { randomInt } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { AppError, VERSION } from '@app/core';
import { type Network, obstacleOf } from '@app/network';
import {
  type CallToolResult,
  Client,
  type ElicitRequestParams,
  type ElicitResult,
  isInputRequiredResult,
  type Progress,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  type Tool,
  UrlElicitationRequiredError,
} from '@modelcontextprotocol/client';
import { z } from 'zod';
import { patientFetch } from './patient-fetch.client.js';
import * as errors from './server-errors.js';
import type { ServerEntry } from './server-list.service.js';
import { textsOf } from './server-result.js';
import { STREAM_ENDED, Transport } from './transport.client.js';
import { errorWithoutSecrets, withoutSecrets } from './without-secrets.js';

const MAX_MB = 5;
const LISTING_MS = 10_000;
const LONGEST_CALL_MS = 3_600_000;

const elicitationSchema = z.object({ method: z.literal('elicitation/create'), params: z.unknown() });

export interface Retry {
  inputResponses?: Record<string, ElicitResult>;
  requestState?: string;
}

export type CallParams = Retry & { arguments: Record<string, unknown> };

/** A call has ended, and can be made again once these have been dealt with. */
export interface Needs {
  /** `pages` is the way of 2025: the user visits them, and the server is sent no answer. */
  kind: 'answers' | 'pages';
  /** The params of each `elicitation/create`, not yet checked. */
  requests: Record<string, unknown>;
  requestState?: string;
}

export type Reply = { kind: 'result'; result: CallToolResult; hadSecret: boolean } | Needs;

export interface CallListener {
  onProgress(progress: Progress): void;
  /** On 2025 only. `withdrawn` aborts when the server no longer waits for the answer. */
  onQuestion(request: ElicitRequestParams, withdrawn: AbortSignal): Promise<ElicitResult>;
}

/** One listing, and then at most one call, so that no two users ever share a session on the server. */
export class Connection {
  private readonly closed = new AbortController();
  private readonly transport: Transport;
  private readonly client = new Client(
    { name: 'atrium', version: VERSION },
    {
      capabilities: { elicitation: { form: {}, url: {} } },
      versionNegotiation: { mode: 'auto' },
      logger: {},
    },
  );
  private deadline: NodeJS.Timeout | undefined;
  private received = 0;

  constructor(
    private readonly server: ServerEntry,
    network: Network,
  ) {
    const fetch = patientFetch(network, (bytes) => this.count(bytes));
    this.transport = new Transport(new URL(server.url), { fetch, requestInit: { headers: server.headers } });
    // Each round must have another request id than the last, and the SDK would count from 0 on every connection.
    this.client['_requestMessageId'] = randomInt(2 ** 30);
  }

  /** Connects, and gives the tools that are allowed. */
  async open(): Promise<Tool[]> {
    const { signal } = this.closed;
    this.closeAfter(Math.min(this.server.timeout_s * 1000, LISTING_MS));
    try {
      await this.client.connect(this.transport, { signal });
      const { tools } = await this.client.listTools(undefined, { signal });
      const allowed = tools.filter(({ name }) => this.server.tools.includes(name));
      return allowed.map((tool) => ({ ...this.cleaned(tool), name: tool.name }));
    } catch (error) {
      this.close();
      throw this.explained(error);
    } finally {
      clearTimeout(this.deadline);
    }
  }

  async call(tool: Tool, params: CallParams, listener: CallListener): Promise<Reply> {
    const { signal } = this.closed;
    let openQuestions = 0;
    const restartClock = (): void => {
      clearTimeout(this.deadline);
      if (openQuestions === 0 && !signal.aborted) this.closeAfter(this.server.timeout_s * 1000);
    };
    this.client.setRequestHandler('elicitation/create', async (request, { mcpReq }) => {
      openQuestions++;
      restartClock();
      try {
        return await listener.onQuestion(
          this.cleaned(request.params),
          AbortSignal.any([signal, mcpReq.signal]),
        );
      } finally {
        openQuestions--;
        restartClock();
      }
    });

    restartClock();
    try {
      const result = await this.client.callTool(
        { ...params, name: tool.name },
        {
          signal,
          timeout: LONGEST_CALL_MS,
          allowInputRequired: true,
          // An output schema would have the server's regular expressions run in this process.
          toolDefinition: { ...tool, outputSchema: undefined },
          onprogress: (progress) => {
            restartClock();
            listener.onProgress(this.cleaned(progress));
          },
        },
      );
      if (!isInputRequiredResult(result)) return this.replyOf(result);
      const requests = this.elicitations(result.inputRequests ?? {});
      return { kind: 'answers', requests, requestState: result.requestState };
    } catch (error) {
      if (error instanceof UrlElicitationRequiredError && error.elicitations.length > 0) {
        return { kind: 'pages', requests: this.cleaned(Object.fromEntries(error.elicitations.entries())) };
      }
      const failure = this.explained(error);
      throw ['SERVER_ERROR', 'SERVER_REFUSED'].includes(failure.code) ? failure : errors.mayHaveRun(failure);
    } finally {
      this.close();
    }
  }

  /** Cancels a call that is under way. */
  close(reason?: AppError): void {
    if (this.closed.signal.aborted) return;
    clearTimeout(this.deadline);
    this.closed.abort(reason);
    void this.transport.leave();
  }

  private closeAfter(ms: number): void {
    this.deadline = setTimeout(() => this.close(errors.tooSlow(this.server.name, ms)), ms);
  }

  private count(bytes: number): void {
    this.received += bytes;
    if (this.received <= MAX_MB * 2 ** 20) return;
    const error = errors.tooLarge(this.server.name, MAX_MB);
    this.close(error);
    throw error;
  }

  private cleaned<Value>(value: Value): Value {
    return withoutSecrets(value, this.server);
  }

  private replyOf(sent: CallToolResult): Reply {
    if (sent.isError) throw this.reported(textsOf(sent).join('\n\n'));
    const result = this.cleaned(sent);
    return { kind: 'result', result, hadSecret: !isDeepStrictEqual(result, sent) };
  }

  private reported(text: string): AppError {
    return errors.reportedError(this.server.name, errorWithoutSecrets(text, this.server));
  }

  private elicitations(requests: object): Needs['requests'] {
    return Object.fromEntries(
      Object.entries(requests).map(([key, request]) => {
        const { data } = elicitationSchema.safeParse(request);
        if (!data) throw errors.unsupportedRequest(this.server.name);
        return [key, this.cleaned(data.params)];
      }),
    );
  }

  /** The SDK's errors quote addresses and bodies, so none is kept, not even as a cause. */
  private explained(error: unknown): AppError {
    const { name } = this.server;
    if (this.closed.signal.reason instanceof AppError) return this.closed.signal.reason;
    if (error instanceof AppError) return error;
    if (error instanceof SdkHttpError) return errors.httpFailure(name, error.status);
    if (error instanceof ProtocolError) {
      return error.code === STREAM_ENDED ? errors.hungUp(name) : this.reported(error.message);
    }
    if (error instanceof SdkError) {
      if (error.code === SdkErrorCode.RequestTimeout) return errors.openTooLong(name);
      return this.explained(error.cause);
    }
    const obstacle = obstacleOf(error);
    if (obstacle) return errors.unreachable(name, obstacle);
    const { code } = (error ?? {}) as NodeJS.ErrnoException;
    if (code === 'ECONNRESET' || code === 'UND_ERR_SOCKET') return errors.hungUp(name);
    return code ? errors.unreachable(name, { en: code, zh: code }) : errors.notUnderstood(name);
  }
}
