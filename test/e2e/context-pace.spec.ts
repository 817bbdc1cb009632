import { setImmediate as nextTurn } from 'node:timers/promises';
import { type ContextChange, ContextProviderRegistry, ResourceRegistry } from '@app/core';
import type { Client as SdkClient } from '@modelcontextprotocol/client';
import { afterAll, afterEach, beforeAll, expect, jest, test } from '@jest/globals';
import { filter, Subject } from 'rxjs';
import type { Client } from '../support/client.js';
import { ContextSocket } from '../support/context-socket.js';
import { providerFixture } from '../support/context.js';
import { embeddedAtrium } from '../support/embedded-atrium.js';
import { until } from '../support/fixtures.js';
import { McpClient } from '../support/mcp.js';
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

test('nothing piles up for an MCP client that stops reading, and it still hears of each resource', async () => {
  const touched = new Subject<string>();
  atrium.app.get(ResourceRegistry).register({
    name: 'made-up',
    description: 'Made up for a test.',
    mimeType: 'text/plain',
    list: () => Promise.resolve([]),
    read: () => Promise.resolve(''),
    changes: (id) => Promise.resolve(touched.pipe(filter((start) => id.startsWith(start)))),
  });
  let reading = Promise.resolve();
  const stallingFetch = async (url: URL, init: RequestInit) => {
    const response = await fetch(url, init);
    const gate = new TransformStream({ transform: (chunk, out) => reading.then(() => out.enqueue(chunk)) });
    return new Response(response.body?.pipeThrough(gate), response);
  };
  const listen = async (ids: string[], transport = {}) => {
    const sdk = (await McpClient.of(user, '2026-07-28', { transport })).sdk as SdkClient;
    const heard: string[] = [];
    sdk.setNotificationHandler(
      'notifications/resources/updated',
      ({ params }) => void heard.push(params.uri),
    );
    return {
      heard,
      stream: await sdk.listen({ resourceSubscriptions: ids.map((id) => `atrium://made-up/${id}`) }),
    };
  };
  // Each round is 2 MB for the slow client, and the other one tells when a round is over.
  const ids = Array.from({ length: 20 }, (_, index) => `round-${index}-`.padEnd(100_000, 'x'));
  const [slow, quick] = [await listen([...ids, 'last'], { fetch: stallingFetch }), await listen(['round'])];

  let resume!: () => void;
  reading = new Promise((resolve) => (resume = resolve));
  const rounds = 20;
  for (let round = 1; round <= rounds; round++) {
    touched.next('round');
    await until(() => quick.heard.length === round);
  }
  touched.next('last');
  resume();
  await until(() => slow.heard.includes('atrium://made-up/last'));

  expect(new Set(slow.heard).size).toBe(ids.length + 1);
  expect(slow.heard.length).toBeLessThan((rounds * ids.length) / 2);
  await Promise.all([slow.stream.close(), quick.stream.close()]);
  await until(() => !touched.observed);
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
