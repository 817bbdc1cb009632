import { createHash, randomBytes } from 'node:crypto';
import type { Client } from './client.js';

export const CALLBACK = 'http://127.0.0.1:33418/callback';

/** A user's part of a sign-in, made with the requests that their browser would make. */
export class Browser {
  private cookies: { pair: string; path: string }[];

  constructor(
    user: Client,
    private readonly send: typeof fetch = fetch,
  ) {
    this.cookies = [{ pair: user.headers.cookie!, path: '/' }];
  }

  /** Follows no redirect, so nothing is ever sent to an app's address. */
  async open(url: URL, body?: object) {
    const cookie = this.cookies.filter(({ path }) => url.pathname.startsWith(path)).map(({ pair }) => pair);
    const response = await this.send(url, {
      redirect: 'manual',
      headers: { connection: 'close', cookie: cookie.join('; '), 'content-type': 'application/json' },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    for (const line of response.headers.getSetCookie())
      this.cookies.unshift({ pair: line.split(';')[0]!, path: /path=([^;]+)/.exec(line)![1]! });
    return response;
  }

  async redirectFrom(url: URL) {
    const response = await this.open(url);
    if (response.status !== 303) throw new Error(`${response.status} ${await response.text()}`);
    return new URL(response.headers.get('location')!, url);
  }

  /** The address of the consent page's API. */
  async begin(authorization: URL) {
    const page = await this.redirectFrom(authorization);
    if (!page.pathname.startsWith('/consent/')) throw new Error(`Sent to ${page.href}`);
    return new URL(page.pathname.replace('/consent/', '/api/consents/'), page);
  }

  /** The address at which the app gets its answer. */
  async answer(consent: URL, answer: object = { allow: true }) {
    const reply: any = await (await this.open(consent, answer)).json();
    return this.redirectFrom(new URL(reply.redirect_to));
  }
}

/** An OAuth client that makes each request by hand. */
export class OAuthApp {
  readonly verifier = randomBytes(32).toString('base64url');

  constructor(
    readonly url: string,
    readonly id: string,
    readonly secret?: string,
  ) {}

  static tryToRegister(url: string, metadata: object = {}) {
    const body = JSON.stringify({
      client_name: 'Sample app',
      redirect_uris: [CALLBACK],
      token_endpoint_auth_method: 'none',
      ...metadata,
    });
    return post(`${url}/oauth/register`, body, { 'content-type': 'application/json' });
  }

  static async register(url: string, metadata: object = {}) {
    const { status, body } = await OAuthApp.tryToRegister(url, metadata);
    if (status !== 201) throw new Error(`${status} ${JSON.stringify(body)}`);
    return new OAuthApp(url, body.client_id, body.client_secret);
  }

  authorization(params: Record<string, string> = {}) {
    const query = new URLSearchParams({
      client_id: this.id,
      response_type: 'code',
      redirect_uri: CALLBACK,
      code_challenge: createHash('sha256').update(this.verifier).digest('base64url'),
      code_challenge_method: 'S256',
      ...params,
    });
    return new URL(`/oauth/authorize?${query.toString()}`, this.url);
  }

  async callback(user: Client, params?: Record<string, string>, answer?: object) {
    const browser = new Browser(user);
    return browser.answer(await browser.begin(this.authorization(params)), answer);
  }

  exchange(callback: URL, fields: Record<string, string> = {}) {
    return this.send('token', {
      grant_type: 'authorization_code',
      code: callback.searchParams.get('code')!,
      code_verifier: this.verifier,
      redirect_uri: callback.href.split('?')[0]!,
      ...fields,
    });
  }

  async signIn(user: Client, params?: Record<string, string>, answer?: object) {
    const { status, body } = await this.exchange(await this.callback(user, params, answer));
    if (status !== 200) throw new Error(`${status} ${JSON.stringify(body)}`);
    return body as { access_token: string; refresh_token: string };
  }

  refresh({ refresh_token }: { refresh_token: string }) {
    return this.send('token', { grant_type: 'refresh_token', refresh_token });
  }

  send(endpoint: 'token' | 'revoke', fields: Record<string, string>) {
    const form = { client_id: this.id, ...(this.secret && { client_secret: this.secret }), ...fields };
    return post(`${this.url}/oauth/${endpoint}`, new URLSearchParams(form));
  }
}

async function post(url: string, body: string | URLSearchParams, headers = {}) {
  const response = await fetch(url, { method: 'POST', body, headers: { connection: 'close', ...headers } });
  return { status: response.status, body: (await response.json().catch(() => undefined)) as any };
}

/** What either official SDK needs from its host to sign in. `callback` is where the user's browser ended up. */
export function sdkSignIn(browser: Browser, { document, answer }: { document?: string; answer?: object }) {
  const saved: Record<string, any> = {};
  return {
    saved,
    clientMetadataUrl: document,
    redirectUrl: CALLBACK,
    clientMetadata: {
      client_name: 'SDK client',
      redirect_uris: [CALLBACK],
      grant_types: ['authorization_code', 'refresh_token'],
      token_endpoint_auth_method: 'none',
    },
    clientInformation: () => saved.client,
    saveClientInformation: (client: unknown) => void (saved.client = client),
    tokens: () => saved.tokens,
    saveTokens: (tokens: unknown) => void (saved.tokens = tokens),
    codeVerifier: () => saved.verifier,
    saveCodeVerifier: (verifier: string) => void (saved.verifier = verifier),
    discoveryState: () => saved.discovery,
    saveDiscoveryState: (state: unknown) => void (saved.discovery = state),
    async redirectToAuthorization(url: URL) {
      saved.callback = await browser.answer(await browser.begin(url), answer);
    },
  };
}
