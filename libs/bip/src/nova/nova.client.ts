import { setTimeout as sleep } from 'node:timers/promises';
import type { AppError } from '@app/core';
import { type Network, obstacleOf } from '@app/network';
import pRetry from 'p-retry';
import {
  isOfKind,
  notAllowed,
  notOnPortal,
  portalFailed,
  sessionRequired,
  tooFast,
  unreadable,
} from './failures.js';
import type { Login } from './login.js';

export type Parameters = Record<string, string | number | undefined>;

interface Reply {
  status: number;
  headers: Headers;
  text: string;
}

const MAX_REPLY_BYTES = 32 * 2 ** 20;
const RETRIES_AFTER_FAULT = 2;
const RETRIES_WHEN_THROTTLED = 5;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 60_000;

const AS_JSON = { accept: 'application/json', 'x-requested-with': 'XMLHttpRequest' };
const AS_PAGE = { accept: 'text/html' };

// Laravel decodes a path before it routes it, so an escaped slash would still be a slash.
const SEGMENT = /^[\p{L}\p{N}_-][\p{L}\p{N}_.@:-]{0,199}$/u;

/** Carries one user's requests, all of them GET. No failure keeps a cause or a reply, which may quote a cookie. */
export class NovaClient {
  /** A 429 holds back every request, not only the one that met it. */
  private notBefore = 0;

  constructor(
    private readonly site: { origin: string; timeoutMs: number; network: Network },
    private readonly login: Login,
    private readonly signal?: AbortSignal,
  ) {}

  async api<Result>(
    segments: string[],
    parameters: Parameters,
    read: (json: unknown) => Result,
  ): Promise<Result> {
    const path = `/nova-api/${segments.join('/')}`;
    if (!segments.every((segment) => SEGMENT.test(segment))) throw notOnPortal(path);
    return this.get(path, parameters, AS_JSON, (reply) => read(jsonOf(reply)));
  }

  page<Result>(path: string, read: (html: string) => Result): Promise<Result> {
    return this.get(path, {}, AS_PAGE, ({ text }) => read(text));
  }

  private async get<Result>(
    path: string,
    parameters: Parameters,
    headers: Record<string, string>,
    read: (reply: Reply) => Result,
  ): Promise<Result> {
    const url = new URL(this.site.origin);
    url.pathname = path;
    for (const [name, value] of Object.entries(parameters)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }

    const reply = await pRetry(() => this.patiently(url, headers), {
      retries: RETRIES_AFTER_FAULT,
      minTimeout: 100,
      signal: this.signal,
      shouldRetry: ({ error }) => error instanceof Fault,
    }).catch((error: unknown) => {
      this.signal?.throwIfAborted();
      throw error instanceof Fault ? error.failure : error;
    });
    try {
      if (reply.status !== 200) throw refusal(reply.status, path);
      const result = read(reply);
      // Only now: a refusal or a login page sets cookies too, and those are a guest's.
      await this.login.rotate(reply.headers.getSetCookie());
      return result;
    } catch (error) {
      if (isOfKind(error, 'wrong_state')) await this.login.expire();
      throw error;
    }
  }

  private async patiently(url: URL, headers: Record<string, string>): Promise<Reply> {
    for (let retries = 0; ; retries++) {
      while (Date.now() < this.notBefore) {
        await sleep(this.notBefore - Date.now(), undefined, { signal: this.signal });
      }
      const reply = await this.send(url, headers);
      if (reply.status >= 500) throw new Fault(refusal(reply.status, url.pathname));
      if (reply.status !== 429) return reply;

      const pause = Math.max(askedPause(reply.headers), FIRST_PAUSE_MS * 2 ** retries);
      if (retries === RETRIES_WHEN_THROTTLED || pause > LONGEST_PAUSE_MS) throw tooFast();
      this.notBefore = Math.max(this.notBefore, Date.now() + pause);
    }
  }

  private async send(url: URL, headers: Record<string, string>): Promise<Reply> {
    const deadline = AbortSignal.timeout(this.site.timeoutMs);
    let response: Response;
    let text: string | undefined;
    try {
      response = await this.site.network.fetch(url, {
        headers: { ...headers, cookie: this.login.cookieHeader() },
        redirect: 'manual',
        signal: this.signal ? AbortSignal.any([this.signal, deadline]) : deadline,
      });
      text = await boundedText(response);
    } catch (error) {
      this.signal?.throwIfAborted();
      // A timeout is not tried again: the user has waited long enough.
      if (deadline.aborted) throw portalFailed({ en: 'no answer in time', zh: '响应超时' });
      throw new Fault(portalFailed(obstacleOf(error) ?? { en: 'the connection failed', zh: '连接失败' }));
    }
    if (text === undefined) throw portalFailed({ en: 'its reply was too large', zh: '响应过大' });
    return { status: response.status, headers: response.headers, text };
  }
}

/** A failure that may pass. */
class Fault extends Error {
  constructor(readonly failure: AppError) {
    super(failure.message);
  }
}

/** By the status alone, since Nova sends 403 and 404 as web pages. */
function refusal(status: number, path: string): AppError {
  if (status === 401 || status === 419 || (status >= 300 && status < 400)) return sessionRequired();
  if (status === 403) return notAllowed(path);
  if (status === 404) return notOnPortal(path);
  return portalFailed({ en: `HTTP ${status} for ${path}`, zh: `${path} 返回 HTTP ${status}` });
}

function askedPause(headers: Headers): number {
  const asked = headers.get('retry-after') ?? '';
  return (/^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now()) || 0;
}

async function boundedText({ body }: Response): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) return undefined;
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function jsonOf({ headers, text }: Reply): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const isLoginPage = headers.get('content-type')?.includes('html') || text.trimStart().startsWith('<');
    throw isLoginPage ? sessionRequired() : unreadable();
  }
}
