/** The only scope. Whether an app may also write is its user's choice, on the consent page. */
export const SCOPE = 'mcp';

export const RESOURCE_METADATA_PATH = '/.well-known/oauth-protected-resource';

/** The audience of every access token. */
export const resourceAt = (origin: string): string => `${origin}/mcp`;

const HOUR = 3600;
const DAY = 24 * HOUR;

/** In seconds, under oidc-provider's names. */
export const LIFETIMES = {
  Interaction: HOUR / 2,
  Session: HOUR / 2,
  AuthorizationCode: 60,
  AccessToken: HOUR,
  RefreshToken: 30 * DAY,
  Grant: 365 * DAY,
};

export const UNUSED_CLIENT_LIFETIME_S = 7 * DAY;
