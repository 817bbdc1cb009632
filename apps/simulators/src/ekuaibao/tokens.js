import { randomUUID } from 'node:crypto';
import { CORPORATION } from './company/people.js';
import { bareRefusal, refuse, Refusal, required } from './wire.js';
export const KEYS = { appKey: 'simulated-app-key', appSecurity: 'simulated-app-security' };
const HOUR_MS = 3_600_000;
export class Tokens {
  constructor() {
    /** Every token ever given, for a test that looks for leaks. */
    this.issued = [];
    /** Whether a new token ends the earlier ones, which the vendor does not say. */
    this.oneAtATime = false;
    this.live = new Map();
    this.wrongKeys = 0;
  }
  logIn({ appKey, appSecurity }) {
    if (appKey === KEYS.appKey && appSecurity === KEYS.appSecurity) return this.grant(2 * HOUR_MS);
    // The documentation shows both shapes, so they take turns.
    const wrapped = { value: { errorCode: 403, errorMessage: '密钥无效', errorDetail: null } };
    throw new Refusal(403, '密钥无效', this.wrongKeys++ % 2 ? wrapped : undefined);
  }
  refresh(query) {
    const old = this.find(query);
    if (old?.refreshToken !== required(query, 'refreshToken')) throw bareRefusal(403, '未授权');
    if (query.get('powerCode') !== '219904') refuse(403, '未开通功能，无权访问');
    this.live.delete(old.accessToken);
    return this.grant(32 * 24 * HOUR_MS);
  }
  check(query) {
    if (!this.find(query)) refuse(403, '未授权');
  }
  expireAll() {
    this.live.clear();
  }
  find(query) {
    const grant = this.live.get(query.get('accessToken') ?? '');
    return grant && grant.expireTime > Date.now() ? grant : undefined;
  }
  grant(lifeMs) {
    if (this.oneAtATime) this.expireAll();
    const grant = {
      accessToken: `${randomUUID()}:${CORPORATION}`,
      refreshToken: `${randomUUID()}:${CORPORATION}`,
      expireTime: Date.now() + lifeMs,
      corporationId: CORPORATION,
    };
    this.live.set(grant.accessToken, grant);
    this.issued.push(grant.accessToken);
    return grant;
  }
}
