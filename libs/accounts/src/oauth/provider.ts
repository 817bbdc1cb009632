import type { Settings } from '@app/config';
import { languageOf } from '@app/http';
import { type Network, obstacleOf } from '@app/network';
import { Logger } from '@nestjs/common';
import type { Request } from 'express';
import type { Client, ClientMetadata, Configuration, JWK, default as OidcProvider } from 'oidc-provider';
import { sha256 } from '../secrets.js';
import { fetchDocument } from './documents.client.js';
import { errors, Provider } from './oidc.js';
import { RecordAdapter, type Storage } from './record-adapter.js';
import { refusalPage } from './refusal-page.js';
import { LIFETIMES, resourceAt, SCOPE } from './terms.js';

const GRANT_TYPES = ['authorization_code', 'refresh_token'];
const MAX_CLIENT_LENGTH = 8000;

interface Setup {
  settings: Settings;
  network: Network;
  storage: Storage;
  cookieKey: string;
  privateKey: JWK;
}

/** oidc-provider as an OAuth 2.1 server for one resource: the MCP endpoint at `origin`. */
export function createProvider(
  origin: string,
  { settings, network, storage, cookieKey, privateKey }: Setup,
): OidcProvider {
  const hosts = settings.mcp.clientDocumentHosts;
  const provider = new Provider(origin, {
    ...clientRules,
    ...tokenRules,
    adapter: (kind) => new RecordAdapter(kind, storage),
    cookies: { keys: [cookieKey] },
    jwks: { keys: [privateKey] },
    routes: {
      authorization: '/oauth/authorize',
      token: '/oauth/token',
      registration: '/oauth/register',
      revocation: '/oauth/revoke',
      jwks: '/oauth/jwks',
    },
    features: {
      registration: { enabled: true, issueRegistrationAccessToken: false },
      clientIdMetadataDocument: { enabled: hosts === 'public' || hosts.length > 0, ack: 'draft-03' },
      revocation: { enabled: true, allowedPolicy: (_, client, token) => token.clientId === client.clientId },
      resourceIndicators: onlyResource(resourceAt(origin)),
      devInteractions: { enabled: false },
      dPoP: { enabled: false },
      pushedAuthorizationRequests: { enabled: false },
      rpInitiatedLogout: { enabled: false },
      userinfo: { enabled: false },
    },
    fetch: (url) => fetchDocument(new URL(url), hosts, network),
    findAccount: async (_, accountId, token) =>
      token && !(await storage.apps.renew(token.grantId ?? ''))
        ? undefined
        : { accountId, claims: () => ({ sub: accountId }) },
    interactions: {
      url({ cookies }, { uid }) {
        // Only the browser that began a sign-in may answer it. By itself this cookie would go to the page, not its API.
        const scope = { path: `/api/consents/${uid}`, maxAge: LIFETIMES.Interaction * 1000 };
        cookies.set(provider.cookieName('interaction'), uid, { ...scope, sameSite: 'lax' });
        return `/consent/${uid}`;
      },
    },
    renderError(context, refusal, error) {
      context.type = 'text';
      context.body = refusalPage(refusal, obstacleOf(error))[languageOf(context.req as Request)];
    },
  });

  provider.proxy = true;
  provider.on('server_error', (_, error) => new Logger('OAuth').error(error));
  // The adapter stores only the secret's hash.
  provider.Client.prototype.compareClientSecret = function (this: Client, secret: string): boolean {
    return sha256(secret) === this.clientSecret;
  };
  return provider;
}

const clientRules: Configuration = {
  clientDefaults: {
    // Allows `cursor://`, and a loopback port that changes with each sign-in.
    application_type: 'native',
    grant_types: GRANT_TYPES,
    id_token_signed_response_alg: 'ES256',
  },
  clientAuthMethods: ['none', 'client_secret_basic', 'client_secret_post', 'private_key_jwt'],
  extraClientMetadata: { properties: ['scope'], validator: (_, _name, _value, client) => tidy(client) },
  sectorIdentifierUriValidate: () => false,
  // No cookie counts at the endpoints that a client calls, so its origin does not matter.
  clientBasedCORS: () => true,
};

const tokenRules: Configuration = {
  responseTypes: ['code'],
  scopes: [SCOPE],
  // Clients ask for no scope, or for those of other servers. There is only one to give.
  extraParams: {
    scope({ oidc }) {
      Object.assign(oidc.params ?? {}, { scope: SCOPE });
    },
  },
  pkce: { required: () => true },
  issueRefreshToken: (_, client) => client.grantTypeAllowed('refresh_token'),
  rotateRefreshToken: true,
  expiresWithSession: () => false,
  ttl: LIFETIMES,
};

/** A client is not turned away for listing scopes or grants that we do not have. */
function tidy(client: ClientMetadata): void {
  if (JSON.stringify(client).length > MAX_CLIENT_LENGTH)
    throw new errors.InvalidClientMetadata(`the metadata is longer than ${MAX_CLIENT_LENGTH} characters`);
  client.scope = undefined;
  if (Array.isArray(client.grant_types))
    client.grant_types = GRANT_TYPES.filter((type) => client.grant_types?.includes(type));
}

function onlyResource(resource: string): NonNullable<Configuration['features']>['resourceIndicators'] {
  return {
    defaultResource: () => resource,
    getResourceServerInfo(_, asked) {
      if (asked !== resource) throw new errors.InvalidTarget(`the only resource here is ${resource}`);
      return { scope: SCOPE, audience: resource, accessTokenFormat: 'opaque' };
    },
  };
}
