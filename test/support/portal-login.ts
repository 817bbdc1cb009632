import { Settings } from '@app/config';
import { Network } from '@app/network';
import { jest } from '@jest/globals';
import type { Login } from '../../libs/bip/src/nova/login.js';
import { Nova } from '../../libs/bip/src/nova/nova.service.js';

export function newNova(env: Record<string, string>) {
  const settings = new Settings(env);
  return new Nova(settings, new Network(settings));
}

export function loginWith(cookie: string) {
  const [rotate, expire] = [jest.fn<Login['rotate']>(), jest.fn<Login['expire']>()];
  return { cacheKey: cookie, cookieHeader: () => cookie, rotate, expire };
}

/** The portal's client just after connecting, with no server: the site and the survey are stored, and caches are cold. */
export async function connectClient(env: Record<string, string>, cookie: string) {
  const trial = loginWith(cookie);
  const first = newNova(env);
  const site = await first.portalFor(trial).site();
  const stored = JSON.stringify({ site, survey: await first.survey({ ...trial, site }) });

  const [nova, login] = [newNova(env), loginWith(cookie)];
  return {
    login,
    /** A portal serves one question. */
    newPortal: (signal?: AbortSignal) => nova.portalFor({ ...login, ...JSON.parse(stored) }, signal),
  };
}
