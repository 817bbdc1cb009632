import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { jest } from '@jest/globals';
import type { Configuration } from 'oidc-provider';
import { Provider } from '../../libs/accounts/src/oauth/oidc.js';

const CLIENT = { client_id: 'atrium-portal', client_secret: 'made-up: client+secret' };
const LOGIN_PAGE = '<link rel="icon" href="data:,"><form><input name="person" aria-label="Person"></form>';

const newKey = () => generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });

/** A real OpenID Connect provider on loopback. Its login page takes a person's subject, and refuses an unknown one. */
export class CompanyProvider {
  /** Each person's claims, by subject. */
  readonly people = new Map<string, object>();
  /** Answers in the provider's place, where it returns true. */
  intercept: ((request: IncomingMessage, response: ServerResponse) => boolean) | undefined;
  issuer = '';
  private readonly key = newKey();
  private readonly server = createServer((request, response) => void this.answer(request, response));
  private provider!: InstanceType<typeof Provider>;

  static async start() {
    const company = new CompanyProvider();
    // To a browser, localhost is another site than Atrium's 127.0.0.1.
    await once(company.server.listen(0, 'localhost'), 'listening');
    company.issuer = `http://localhost:${(company.server.address() as AddressInfo).port}`;
    return company;
  }

  get environment() {
    return {
      OIDC_ISSUER: this.issuer,
      OIDC_CLIENT_ID: CLIENT.client_id,
      OIDC_CLIENT_SECRET: CLIENT.client_secret,
    };
  }

  /** Registers Atrium, once its address is known. */
  admit(atriumUrl: string, configuration: Configuration = {}) {
    // It warns that it keeps its records in memory.
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => undefined);
    this.provider = new Provider(this.issuer, {
      clients: [{ ...CLIENT, redirect_uris: [`${atriumUrl}/api/company-sign-in/callback`] }],
      jwks: { keys: [this.key] },
      cookies: { keys: ['made-up-cookie-key'] },
      pkce: { required: () => true },
      claims: { email: ['email', 'email_verified'], profile: ['name', 'preferred_username'] },
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ ...this.people.get(sub), sub }) }),
      ...configuration,
    });
    warn.mockRestore();
  }

  async stop() {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  private async answer(request: IncomingMessage, response: ServerResponse) {
    response.setHeader('connection', 'close');
    if (this.intercept?.(request, response)) return;
    const { pathname, searchParams } = new URL(request.url!, this.issuer);
    if (!pathname.startsWith('/interaction/')) return this.provider.callback()(request, response);

    const accountId = searchParams.get('person');
    if (accountId === null) return void response.setHeader('content-type', 'text/html').end(LOGIN_PAGE);
    if (!this.people.has(accountId))
      return this.provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new this.provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope('openid profile email');
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return this.provider.interactionFinished(request, response, result);
  }
}
