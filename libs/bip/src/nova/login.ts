import type { Site } from './portal.js';

/** One user's login to the portal. */
export interface Login {
  /** Names the user and the connection. */
  cacheKey: string;
  /** As stored at connecting, so that it costs no request. */
  site?: Site;
  cookieHeader(): string;
  /** Called for each reply that proves the login, and for no other. */
  rotate(setCookies: string[]): Promise<void>;
  /** Called when the portal no longer knows the login. */
  expire(): Promise<void>;
}
