import { Settings } from '@app/config';
import { clip, parseJson, type Phrase } from '@app/core';
import { HIDDEN, redact } from '@app/journal';
import { Network, obstacleOf } from '@app/network';
import { Injectable } from '@nestjs/common';
import PQueue from 'p-queue';
import pRetry from 'p-retry';
import { z } from 'zod';
import { notConfigured, OutcomeUnknown, Refusal, Unreachable } from './failures.js';
import { tokenSchema } from './rows.js';

export interface Call {
  /** Sent as it is, since the API wants its `$` and brackets raw. */
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  /** Makes it a POST. */
  body?: object;
}

type Token = z.infer<typeof tokenSchema>['value'];

const PAGE_SIZE = 100;
const IDS_IN_A_PATH = 50;
const PAGES_AT_ONCE = 6;
const RENEW_EARLY_MS = 60_000;

const TIMED_OUT: Phrase = { en: 'no answer in time', zh: '响应超时' };
const DISCONNECTED: Phrase = { en: 'the connection failed', zh: '连接失败' };
const UNREADABLE: Phrase = { en: 'its reply could not be read', zh: '无法识别其响应' };

const message = z.object({ errorMessage: z.string() });
const refusalSchema = z.union([message, z.object({ value: message }).transform(({ value }) => value)]);

/** Carries every call to Ekuaibao. An address holds the company's token, so no failure keeps one, or a cause. */
@Injectable()
export class Gateway {
  private token?: Token;
  private renewal?: Promise<Token>;

  constructor(
    private readonly settings: Settings,
    private readonly network: Network,
  ) {}

  read<Reply>(call: Call, schema: z.ZodType<Reply>): Promise<Reply> {
    return this.authorized((token) => briefly(() => this.send(call, schema, token)));
  }

  /** Sends it a second time only after 未授权, which shows that the first did nothing. */
  write<Reply>(call: Call, schema: z.ZodType<Reply>): Promise<Reply> {
    return this.authorized((token) =>
      this.send(call, schema, token).catch((error: unknown) => {
        throw error instanceof Unreachable ? new OutcomeUnknown(error.why, error.status) : error;
      }),
    );
  }

  async readAll<Row>(call: Call, row: z.ZodType<Row>): Promise<Row[]> {
    const page = z.object({ count: z.coerce.number(), items: z.array(row) });
    const from = (start: number): Promise<z.infer<typeof page>> =>
      this.read({ ...call, query: { ...call.query, start, count: PAGE_SIZE } }, page);

    const { count, items } = await from(0);
    const size = items.length;
    if (size === 0 || size >= count) return items;
    const queue = new PQueue({ concurrency: PAGES_AT_ONCE });
    const rest = Array.from({ length: Math.ceil(count / size) - 1 }, (_, n) => () => from((n + 1) * size));
    try {
      return [...items, ...(await queue.addAll(rest)).flatMap((next) => next.items)];
    } finally {
      queue.clear();
    }
  }

  /** For a path that ends in a list of ids, in brackets. */
  async readByIds<Row>(path: string, ids: string[], schema: z.ZodType<Row[]>): Promise<Row[]> {
    const rows: Row[] = [];
    for (let start = 0; start < ids.length; start += IDS_IN_A_PATH) {
      const some = ids.slice(start, start + IDS_IN_A_PATH).map(inPath);
      rows.push(...(await this.read({ path: `${path}[${some.join(',')}]` }, schema)));
    }
    return rows;
  }

  /** Returns the company's id. */
  async signIn(): Promise<string> {
    return (await this.validToken()).corporationId;
  }

  /** A message may quote the request, or an account number. */
  withoutSecrets(reason: string, token = ''): string {
    const secrets = [token, encodeURIComponent(token), this.tenant.appSecurity, this.tenant.appKey];
    return clip(
      redact(reason, secrets)
        .replace(/https?:\/\/\S+|\d(?:[ -]?\d){11,}/g, HIDDEN)
        .trim(),
      300,
    );
  }

  private async authorized<Reply>(send: (token: string) => Promise<Reply>): Promise<Reply> {
    const token = await this.validToken();
    try {
      return await send(token.accessToken);
    } catch (error) {
      if (!(error instanceof Refusal && error.says('未授权'))) throw error;
      // Another call may have renewed it already, and a further renewal might revoke that one.
      if (this.token === token) this.token = undefined;
      return send((await this.validToken()).accessToken);
    }
  }

  private async validToken(): Promise<Token> {
    if (this.token && Date.now() < this.token.expireTime - RENEW_EARLY_MS) return this.token;
    this.renewal ??= this.renew().finally(() => (this.renewal = undefined));
    return this.renewal;
  }

  private async renew(): Promise<Token> {
    const { appKey, appSecurity } = this.tenant;
    const call = { path: '/v1/auth/getAccessToken', body: { appKey, appSecurity } };
    this.token = (await briefly(() => this.send(call, tokenSchema))).value;
    return this.token;
  }

  private async send<Reply>(call: Call, schema: z.ZodType<Reply>, token?: string): Promise<Reply> {
    const url = this.address(call, token);
    const signal = AbortSignal.timeout(this.settings.ekuaibao.timeoutMs);
    const { status, text } = await this.network
      .fetch(url, { ...posting(call.body), signal, redirect: 'manual' })
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch((error: unknown) => {
        throw new Unreachable(signal.aborted ? TIMED_OUT : (obstacleOf(error) ?? DISCONNECTED));
      });
    if (status >= 500 || status === 408 || status === 429) {
      throw new Unreachable({ en: `HTTP ${status}`, zh: `HTTP ${status}` }, status);
    }

    const json = parseJson(text);
    const reply = schema.safeParse(json);
    if (status < 300 && reply.success) return reply.data;
    const reason = refusalSchema.safeParse(json).data?.errorMessage;
    if (status < 300 && reason === undefined) throw new Unreachable(UNREADABLE);
    const bareText = json === undefined && !text.includes('<') ? text : '';
    throw new Refusal(status, this.withoutSecrets(reason ?? bareText, token));
  }

  private address({ path, query }: Call, accessToken?: string): string {
    const origin = this.tenant.baseUrl.replace(/\/+$/, '').replace(/\/api\/openapi$/, '');
    const pairs = Object.entries({ accessToken, ...query }).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value)] as [string, string]],
    );
    return `${origin}/api/openapi${path}${pairs.length ? '?' : ''}${new URLSearchParams(pairs).toString()}`;
  }

  private get tenant(): NonNullable<Settings['ekuaibao']['tenant']> {
    const { tenant } = this.settings.ekuaibao;
    if (!tenant) throw notConfigured();
    return tenant;
  }
}

/** An id as part of a path. The API's samples leave its `:` and `$` raw. */
export const inPath = (id: string): string => encodeURIComponent(id).replace(/%3A|%24/g, decodeURIComponent);

/** A timeout is not tried again: the user has waited long enough. */
function briefly<Reply>(attempt: () => Promise<Reply>): Promise<Reply> {
  return pRetry(attempt, {
    retries: 2,
    minTimeout: 100,
    shouldRetry: ({ error }) => error instanceof Unreachable && error.why !== TIMED_OUT,
  });
}

function posting(body?: object): RequestInit {
  if (!body) return {};
  if (body instanceof FormData) return { method: 'POST', body };
  return { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
}
