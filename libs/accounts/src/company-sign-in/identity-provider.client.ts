import { Settings } from '@app/config';
import { Network } from '@app/network';
import { Injectable, Logger } from '@nestjs/common';
import type { Configuration, ServerMetadata } from 'openid-client';
import { z } from 'zod';
import { randomSecret } from '../secrets.js';
import { type Person, readPerson } from './person.js';
import { notConfigured, SignInFailure } from './sign-in-failure.js';

type Library = typeof import('openid-client');

const TIMEOUT_S = 10;

/** What ties the provider's reply to the request that we sent. */
export interface Challenge {
  redirectUri: string;
  state: string;
  nonce: string;
  verifier: string;
}

/** The company's OpenID Connect provider. */
@Injectable()
export class IdentityProvider {
  private readonly logger = new Logger(IdentityProvider.name);

  constructor(
    private readonly settings: Settings,
    private readonly network: Network,
  ) {}

  /** With `afresh`, the provider asks who is there even if the browser is signed in to it. */
  authorizationUrl(challenge: Challenge, { afresh }: { afresh: boolean }): Promise<URL> {
    return this.call(async (oidc, config) =>
      oidc.buildAuthorizationUrl(config, {
        scope: 'openid profile email',
        redirect_uri: challenge.redirectUri,
        state: challenge.state,
        nonce: challenge.nonce,
        code_challenge: await oidc.calculatePKCECodeChallenge(challenge.verifier),
        code_challenge_method: 'S256',
        ...(afresh && { prompt: 'login' }),
      }),
    );
  }

  identify({ redirectUri, state, nonce, verifier }: Challenge, reply: URLSearchParams): Promise<Person> {
    return this.call(async (oidc, config) => {
      const tokens = await oidc.authorizationCodeGrant(config, new URL(`?${String(reply)}`, redirectUri), {
        expectedState: state,
        expectedNonce: nonce,
        pkceCodeVerifier: verifier,
      });
      // Expecting a nonce makes the ID token required.
      const idToken = tokens.claims()!;
      const person = readPerson(idToken);
      if ((person.verifiedEmail && person.displayName) || !config.serverMetadata().userinfo_endpoint)
        return person;
      try {
        return readPerson(idToken, await oidc.fetchUserInfo(config, tokens.access_token, idToken.sub));
      } catch (error) {
        this.logger.warn(`Userinfo could not be read, so only the ID token is used: ${describe(error)}`);
        return person;
      }
    });
  }

  metadata(): Promise<ServerMetadata> {
    return this.call((_, config) => Promise.resolve(config.serverMetadata()));
  }

  /** Offers a made-up code. A provider checks the client first, so `invalid_grant` means that it knows ours. */
  tryClient(redirectUri: string): Promise<void> {
    return this.call(async (oidc, config) => {
      const grant = { code: randomSecret(), code_verifier: randomSecret(), redirect_uri: redirectUri };
      await oidc.genericGrantRequest(config, 'authorization_code', grant).catch((error: unknown) => {
        if (errorSchema.parse(error).error !== 'invalid_grant') throw error;
      });
    });
  }

  private async call<Result>(
    work: (oidc: Library, config: Configuration) => Promise<Result>,
  ): Promise<Result> {
    const { companySignIn } = this.settings;
    if (!companySignIn) throw notConfigured();
    const oidc = await import('openid-client');
    try {
      return await work(oidc, await discover(oidc, companySignIn, this.network));
    } catch (error) {
      const failure = new SignInFailure(outcomeOf(error), describe(error));
      this.logger.warn(`Company sign-in failed: ${failure.detail}`);
      throw failure;
    }
  }
}

/** Never cached, so that nobody is sent to a provider that is down. */
function discover(
  oidc: Library,
  { issuer, clientId, clientSecret }: NonNullable<Settings['companySignIn']>,
  network: Network,
): Promise<Configuration> {
  const address = new URL(issuer);
  return oidc.discovery(
    address,
    clientId,
    undefined,
    (server, ...request) => {
      const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
      (takesPost ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(clientSecret)(server, ...request);
    },
    {
      timeout: TIMEOUT_S,
      [oidc.customFetch]: network.fetch,
      // With no TLS to vouch for the ID token, its signature is checked.
      execute:
        address.protocol === 'http:' ? [oidc.allowInsecureRequests, oidc.enableNonRepudiationChecks] : [],
    },
  );
}

const text = z.string().optional().catch(undefined);
const status = z.number().optional().catch(undefined);

/** The parts of the library's errors that hold no token. */
const errorSchema = z.object({
  message: text,
  code: text,
  error: text,
  error_description: text,
  status,
  cause: z.object({ message: text, status }).optional().catch(undefined),
});

function outcomeOf(thrown: unknown): SignInFailure['outcome'] {
  const { message, code, error, cause } = errorSchema.parse(thrown);
  if (error === 'access_denied') return 'denied';
  if (error === 'invalid_grant') return 'expired';
  const isDown = message === 'fetch failed' || code === 'OAUTH_TIMEOUT' || (cause?.status ?? 0) >= 500;
  return isDown ? 'unreachable' : 'failed';
}

function describe(thrown: unknown): string {
  const { message, error, error_description, status, cause } = errorSchema.parse(thrown);
  return [message, status ?? cause?.status, error, error_description, cause?.message]
    .filter(Boolean)
    .join(': ');
}
