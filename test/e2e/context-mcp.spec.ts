import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import type { Client as SdkClient } from '@modelcontextprotocol/client';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { grant, ownSource, post } from '../support/context-socket.js';
import { applyDelta } from '../support/context.js';
import { ORDERS_CSV, until } from '../support/fixtures.js';
import { McpClient, REVISIONS } from '../support/mcp.js';

const CLIP = 'libs/core/src/clip.ts';
const VIEWER = 'libs/core/src/viewer.ts';
const CODE = 'atrium://context/code';
const CONVERSATION = 'atrium://context/conversation';
const uriOf = (path: string) => `${CODE}/files/${path}`;

const root = ownSource();
const edit = (path: string, line = '// more') => appendFileSync(join(root, path), `${line}\n`);
let atrium: Atrium;
let admin: Client;

beforeAll(async () => {
  atrium = await Atrium.start({ CONTEXT_ROOTS: root });
  admin = await atrium.admin();
});
afterAll(() => atrium.stop());

const read = async ({ sdk }: McpClient, uri: string) =>
  JSON.parse(((await sdk.readResource({ uri })).contents[0] as any).text);

async function ask(user: Client, question: string, fields: Record<string, string> = {}) {
  const { id } = await user.upload('orders.csv', ORDERS_CSV, fields);
  await user.ask(question, { file_ids: [id] });
}

async function listen(user: Client, resourceSubscriptions: string[]) {
  const mcp = await McpClient.of(user, '2026-07-28');
  const sdk = mcp.sdk as SdkClient;
  const heard: string[] = [];
  sdk.setNotificationHandler('notifications/resources/updated', ({ params }) => void heard.push(params.uri));
  return { mcp, heard, stream: await sdk.listen({ resourceSubscriptions }) };
}

describe.each(REVISIONS)('a client of %s', (revision) => {
  test('gets what REST gives, and reads its updates back', async () => {
    const mcp = await McpClient.of(admin, revision);
    const params = { contextTypes: ['code'], scope: { files: [CLIP] }, maxTokens: 1500 };
    const { contextId, context, metadata } = await mcp.ok('get_context', params);
    const twin = (await post(admin, 'getContext', params)).body.result;
    expect([context, metadata.tokenCount]).toEqual([twin.context, twin.metadata.tokenCount]);

    const updates = [
      { operation: 'update', path: `/code/files/${CLIP}`, value: { content: 'let unsaved;' } },
    ];
    expect(await mcp.ok('update_context', { contextId, updates })).toMatchObject({ contextId, applied: 1 });
    expect((await mcp.ok('get_context', { contextId })).context.code.files[CLIP].content).toBe(
      'let unsaved;',
    );
    expect(readFileSync(join(root, CLIP), 'utf8')).not.toContain('unsaved');
    expect((await mcp.error('update_context', { contextId: 'none', updates })).code).toBe(
      'CONTEXT_NOT_FOUND',
    );
  });

  test('reads the types and the files that its user may, as resources', async () => {
    const [mine, theirs] = [
      await McpClient.of(admin, revision),
      await McpClient.of(await atrium.newUser(), revision),
    ];
    const listed = async ({ sdk }: McpClient) => (await sdk.listResources()).resources.map(({ uri }) => uri);
    expect(await listed(mine)).toContain(CODE);
    expect((await read(mine, CODE)).context.code.dependencies).toContainEqual(
      expect.objectContaining({ name: '@nestjs/core' }),
    );
    for (const uri of [uriOf(VIEWER), `atrium://context/${encodeURIComponent(`code/files/${VIEWER}`)}`])
      expect(await read(mine, uri)).toMatchObject({
        language: 'typescript',
        content: readFileSync(join(root, VIEWER), 'utf8'),
      });
    for (const uri of [uriOf('none.ts'), uriOf('libs'), 'atrium://context/weather'])
      await expect(read(mine, uri)).rejects.toThrow(/not found/);
    await expect(read(mine, uriOf('..%2Fbeside'))).rejects.toThrow(/outside/);

    expect(await listed(theirs)).not.toContain(CODE);
    await expect(read(theirs, uriOf(CLIP))).rejects.toThrow(/permission/);
    expect((await theirs.error('get_context', { contextTypes: ['code'] })).code).toBe('PERMISSION_DENIED');
  });

  test('is offered subscriptions only if it can have them', async () => {
    const { sdk } = await McpClient.of(admin, revision);
    expect(sdk.getServerCapabilities()!.resources).toEqual(
      revision === '2026-07-28' ? { subscribe: true } : {},
    );
  });
});

test('a budget too large for a tool result is lowered, and deltas still hold', async () => {
  const mcp = await McpClient.of(admin, '2026-07-28');
  const first = await mcp.ok('get_context', {
    contextTypes: ['code'],
    scope: { files: [CLIP] },
    maxTokens: 200_000,
  });
  expect(first.metadata.omittedCount + first.metadata.shortenedCount).toBeGreaterThan(0);
  edit(CLIP);
  const { delta, contextId } = await mcp.ok('get_context', { since: first.contextId });
  expect(applyDelta(first.context, delta)).toEqual((await mcp.ok('get_context', { contextId })).context);
});

test('internal-only messages are withheld', async () => {
  const user = await atrium.newUser();
  await ask(user, 'What is the total amount, in confidence?', { internal_only: 'true' });
  await ask(user, 'What is the total amount, in public?');
  const mcp = await McpClient.of(user, '2026-07-28');
  const { result } = (await post(user, 'getContext', { contextTypes: ['conversation'] })).body;
  expect(JSON.stringify(result)).toContain('in confidence');

  for (const shown of [
    await mcp.ok('get_context'),
    await mcp.ok('get_context', { contextId: result.contextId }),
    await read(mcp, CONVERSATION),
  ]) {
    expect(JSON.stringify(shown)).toContain('in public');
    expect(JSON.stringify(shown)).not.toContain('in confidence');
  }
});

describe('a client that listens', () => {
  test("hears of an edit to Atrium's source, and then reads it", async () => {
    const { mcp, heard, stream } = await listen(admin, [
      CODE,
      uriOf(CLIP),
      uriOf(VIEWER),
      'atrium://files/1',
    ]);
    expect(stream.honoredFilter).toEqual({ resourceSubscriptions: [CODE, uriOf(CLIP), uriOf(VIEWER)] });

    edit(CLIP, 'export const edited = true;');
    await until(() => heard.includes(uriOf(CLIP)));
    expect(new Set(heard)).toEqual(new Set([CODE, uriOf(CLIP)]));
    expect((await read(mcp, uriOf(CLIP))).content).toContain('edited');
    await stream.close();
  });

  test("hears nothing of another user's messages, nor of a type that it may not read", async () => {
    const [asker, other] = [await atrium.newUser(), await atrium.newUser()];
    const [own, others] = [await listen(asker, [CONVERSATION]), await listen(other, [CODE, CONVERSATION])];
    const witness = await listen(admin, [CODE]);
    expect(others.stream.honoredFilter).toEqual({ resourceSubscriptions: [CONVERSATION] });

    await ask(asker, 'What is the total amount?');
    await until(() => own.heard.includes(CONVERSATION));
    edit(CLIP);
    await until(() => witness.heard.includes(CODE));
    await admin.ok('PUT', `/api/admin/users/${other.id}/toggle`);
    expect([await others.stream.closed, others.heard]).toEqual(['graceful', []]);
    await Promise.all([own.stream.close(), witness.stream.close()]);
  });

  test('hears no more once its grant is taken back', async () => {
    const user = await atrium.newUser();
    await grant(admin, user, { code: true });
    const { heard, stream } = await listen(user, [uriOf(VIEWER)]);
    await grant(admin, user, { code: false });
    edit(VIEWER);
    expect([await stream.closed, heard]).toEqual(['graceful', []]);
  });

  test('has limits', async () => {
    const user = await atrium.newUser();
    const { mcp, stream } = await listen(user, [CONVERSATION]);
    const another = (resourceSubscriptions = [CONVERSATION]) =>
      (mcp.sdk as SdkClient).listen({ resourceSubscriptions });
    await expect(another(Array.from({ length: 101 }, (_, index) => uriOf(`${index}`)))).rejects.toThrow(
      /at most 100/,
    );
    await Promise.all(Array.from({ length: 19 }, () => another()));
    await expect(another()).rejects.toThrow(/20 streams/);
    await stream.close();
    await until(() => another().catch(() => false));
    await mcp.close();
  });
});
