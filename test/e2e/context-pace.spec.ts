import { setImmediate as nextTurn } from 'node:timers/promises';
import { type ContextChange, ContextProviderRegistry } from '@app/core';
import { afterAll, afterEach, beforeAll, expect, jest, test } from '@jest/globals';
import { Subject } from 'rxjs';
import type { Client } from '../support/client.js';
import { ContextSocket } from '../support/context-socket.js';
import { providerFixture } from '../support/context.js';
import { embeddedAtrium } from '../support/embedded-atrium.js';
import { until } from '../support/fixtures.js';
import { freshStorage } from '../support/storage.js';

// Clients that are too slow, too fast or silent, against providers whose pace the test sets.

const BUSY = { contextTypes: ['busy'] };

const changes = new Subject<ContextChange>();
let release: () => void;
const released = new Promise<[]>((resolve) => (release = () => resolve([])));
let atrium: Awaited<ReturnType<typeof embeddedAtrium>>;
let user: Client;

beforeAll(async () => {
  atrium = await embeddedAtrium(await freshStorage());
  const registry = atrium.app.get(ContextProviderRegistry);
  const capabilities = { restricted: false, ttlSeconds: 60, events: ['file-changed' as const] };
  registry.register(providerFixture('busy', [], { capabilities, changes: () => changes }));
  registry.register(providerFixture('held', [], { getContext: () => released }));
  user = await atrium.newUser('editor');
});
afterEach(() => void jest.restoreAllMocks());
afterAll(() => atrium.app.close());

test('nothing piles up for a subscriber that stops reading, and it learns how much it missed', async () => {
  const socket = await ContextSocket.open(user);
  await socket.ok('subscribeContext', BUSY);
  socket.socket.pause();

  // 45 MB, in bursts that a subscriber who reads keeps up with.
  const [bursts, each] = [200, 500];
  for (let burst = 0; burst < bursts; burst++) {
    for (let count = 0; count < each; count++)
      changes.next({ event: 'file-changed', path: 'folder/'.repeat(28) });
    await nextTurn();
  }
  socket.socket.resume();
  const accountedFor = () => socket.news.reduce((sum, { count = 1 }) => sum + count, 0);
  await until(() => accountedFor() === bursts * each);

  // What still arrives lay in the operating system's buffers, but for the 2,000 that Atrium holds at most.
  expect(socket.news.length).toBeLessThan((bursts * each) / 3);
  expect(socket.news.at(-1).event).toBe('changes-missed');
  changes.next({ event: 'file-changed', path: 'later' });
  await socket.hears('file-changed', 'later');
  await socket.close();
  await until(() => !changes.observed);
});

test('a connection has at most 64 requests in flight', async () => {
  const socket = await ContextSocket.open(user);
  const ids = Array.from({ length: 66 }, () => socket.send('getContext', { contextTypes: ['held'] }));
  await until(() => socket.messages.length === 2);
  expect(socket.messages.map(({ id, error }) => [id, error.code])).toEqual(
    ids.slice(64).map((id) => [id, 'TOO_MANY_REQUESTS']),
  );

  release();
  await until(() => socket.messages.length === 66);
  expect(socket.messages.filter(({ status }) => status === 'success')).toHaveLength(64);
});

test('a connection that answers no ping is dropped', async () => {
  const timers = jest.spyOn(globalThis, 'setInterval');
  const socket = await ContextSocket.open(user);
  await socket.ok('subscribeContext', BUSY);
  const beat = timers.mock.calls.find(([, every]) => every === 30_000)![0] as () => void;

  beat();
  await new Promise((resolve) => socket.socket.once('ping', resolve));
  await socket.ok('getContext', BUSY);
  beat();
  await socket.ok('getContext', BUSY);
  await socket.ok('getContext', BUSY);
  expect(changes.observed).toBe(true);

  socket.socket.pause();
  beat();
  beat();
  await until(() => !changes.observed);
  socket.socket.resume();
  expect((await socket.closed)[0]).toBe(1006);
});

test('a connection does not outlive the login that opened it', async () => {
  const socket = await ContextSocket.open(user);
  const now = Date.now.bind(Date);
  jest.spyOn(Date, 'now').mockImplementation(() => now() + 25 * 3_600_000);
  socket.send('getContext', BUSY);
  expect(await socket.closed).toEqual([4401, 'NOT_LOGGED_IN']);
});
