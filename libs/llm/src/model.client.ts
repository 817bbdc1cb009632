import { unescape } from 'node:querystring';
import type { ModelEndpoint } from '@app/config';
import { VERSION } from '@app/core';
import { type Network, obstacleOf } from '@app/network';
import { APIError, OpenAI } from 'openai';
import { Stream } from 'openai/streaming';
import { ModelFault } from './model-fault.js';
import { PROFILES } from './profiles.js';
import { providerFault } from './provider-error.js';

/** Keeps an error body that has no `error` field, as SGLang's has none. The stock client drops it. */
class Transport extends OpenAI {
  protected override makeStatusError(
    status: number,
    body: { error?: object } | undefined,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return new APIError(status, body?.error ?? body ?? (text as object | undefined), text, headers);
  }
}

/** Makes single attempts at one endpoint. Retries and deadlines are the caller's. */
export class ModelClient {
  private readonly transport: Transport;

  constructor(endpoint: ModelEndpoint, network: Network) {
    const headers = headersFor(endpoint);
    this.transport = new Transport({
      baseURL: Object.assign(new URL(endpoint.baseUrl), { username: '', password: '' }).href,
      apiKey: 'unused',
      maxRetries: 0,
      timeout: Math.ceil(endpoint.timeoutMs),
      logLevel: 'off',
      // The client's own headers draw on OPENAI_* variables, and a redirect could lead data out of the company.
      fetch: (url, init) => network.fetch(url, { ...init, headers, redirect: 'manual' }),
    });
  }

  /** Yields each event of the reply. After an abort it may simply end, so the caller checks its signal. */
  async *events(body: object, signal: AbortSignal): AsyncGenerator<unknown> {
    const response = await this.transport
      .post('/chat/completions', { body, signal })
      .asResponse()
      .catch((error: unknown) => {
        throw (
          reportedFault(error) ?? new ModelFault('MODEL_UNREACHABLE', obstacleOf(error) ?? systemCode(error))
        );
      });

    try {
      if (response.headers.get('content-type')?.includes('text/event-stream')) yield* this.eventsOf(response);
      else yield* this.eventsOfUnstreamed(await response.text());
    } catch (error) {
      throw reportedFault(error) ?? new ModelFault('MODEL_INTERRUPTED', systemCode(error));
    }
  }

  private eventsOf(response: Response): AsyncIterable<unknown> {
    return Stream.fromSSEResponse(response, new AbortController(), this.transport);
  }

  /** Some servers ignore `stream: true`, and some stream under another content type. */
  private eventsOfUnstreamed(text: string): AsyncIterable<unknown> | unknown[] {
    if (/^data:/m.test(text)) return this.eventsOf(new Response(text));
    try {
      return [JSON.parse(text) as unknown];
    } catch {
      throw new ModelFault(text.trim() ? 'MODEL_BAD_REPLY' : 'MODEL_EMPTY_REPLY');
    }
  }
}

function headersFor(endpoint: ModelEndpoint): Record<string, string> {
  // fetch refuses a login inside the address, as a reverse proxy may need one, so it moves to a header.
  const { username, password } = new URL(endpoint.baseUrl);
  const login = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
  return {
    'Content-Type': 'application/json',
    'User-Agent': `Atrium/${VERSION}`,
    ...(username && { Authorization: `Basic ${login}` }),
    ...(endpoint.apiKey && { Authorization: `Bearer ${endpoint.apiKey}` }),
    ...PROFILES[endpoint.profile].headers,
  };
}

/** The fault, when the server said or showed what is wrong. Anything else is the network's doing. */
function reportedFault(error: unknown): ModelFault | undefined {
  if (error instanceof ModelFault) return error;
  if (!(error instanceof APIError)) return undefined;
  const { status, headers, error: body } = error as APIError;
  if (status && headers) return providerFault(body, { status, headers });
  return body && providerFault(body);
}

/** Such as ECONNREFUSED. The message beside it is left out, because it names the host. */
function systemCode(error: unknown): string {
  const { code, cause } = error as { code?: unknown; cause?: unknown };
  if (typeof code === 'string') return code;
  return cause ? systemCode(cause) : '';
}
