import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import type { Connection, ConnectionsStore } from './connections.store.js';
import { StoredLogins } from './stored-logins.service.js';

let stored: Connection | undefined;
let writes: number;
let logins: StoredLogins;

const connection = (loginId: string) =>
  ({ loginId, cookies: { bip_session: loginId }, expired: false }) as unknown as Connection;

beforeEach(() => {
  jest.useFakeTimers();
  [stored, writes] = [connection('first'), 0];
  const update: ConnectionsStore['update'] = (_, change) => {
    const next = change(stored);
    if (next) [stored, writes] = [next, writes + 1];
    return Promise.resolve();
  };
  logins = new StoredLogins({ update } as ConnectionsStore);
});
afterEach(() => void jest.useRealTimers());

test('many pages share one write, and the newest cookie is used before it', async () => {
  const login = logins.lend(1, stored!);
  for (let page = 1; page <= 50; page++) await login.rotate([`bip_session=page${page}`]);
  expect(logins.lend(1, stored!).cookieHeader()).toBe('bip_session=page50');

  await jest.runAllTimersAsync();
  expect([writes, stored?.cookies]).toEqual([1, { bip_session: 'page50' }]);
});

test.each([connection('second'), undefined])('news of an old login leaves %j alone', async (newer) => {
  const old = logins.lend(1, stored!);
  stored = newer;
  await old.rotate(['bip_session=late']);
  await old.expire();
  await logins.onModuleDestroy();
  expect([writes, stored]).toEqual([0, newer]);
});

test('a refusal stands until a later request is accepted', async () => {
  const login = logins.lend(1, stored!);
  await login.expire();
  await login.rotate(['bip_session=under-way']);
  expect(stored?.expired).toBe(true);

  await logins.lend(1, stored!).rotate([]);
  expect(stored?.expired).toBe(false);
});
