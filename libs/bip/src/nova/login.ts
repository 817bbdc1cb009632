import type { Site } from './portal.js';
import type { Survey } from './survey.js';

/** One user's login to the portal. */
export interface Login {
  /** Names the user and the connection. */
  cacheKey: string;
  /** As stored at connecting, so that they cost no request. */
  site?: Site;
  survey?: Survey;
  cookieHeader(): string;
  /** Called for each reply that proves the login, and for no other. */
  rotate(setCookies: string[]): Promise<void>;
  /** Called when the portal no longer knows the login. */
  expire(): Promise<void>;
}
