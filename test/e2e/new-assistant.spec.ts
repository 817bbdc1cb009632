import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { AppModule } from '../../apps/server/src/app.module.js';
import { BillsModule } from '../support/bills.module.js';
import type { Client } from '../support/client.js';
import { embeddedAtrium } from '../support/embedded-atrium.js';
import { McpClient, REVISIONS } from '../support/mcp.js';
import { freshStorage } from '../support/storage.js';

let atrium: Awaited<ReturnType<typeof embeddedAtrium>>;
let user: Client;

beforeAll(async () => {
  Reflect.getMetadata('imports', AppModule).push(BillsModule);
  atrium = await embeddedAtrium(await freshStorage());
  await atrium.work();
  user = await atrium.newUser('user');
}, 180_000);
afterAll(() => atrium.app.close());

test("the manual's example is the one that runs here", () => {
  expect(readFileSync('docs/architecture.md', 'utf8')).toContain(
    readFileSync('test/support/bills.module.ts', 'utf8'),
  );
});

test('its route needs a login, asks, and answers', async () => {
  const bill = ['POST', '/api/bills/split', { cents: 10_000 }] as const;
  expect((await user.with({ cookie: '' }).call(...bill)).status).toBe(401);

  const { task_id, form } = await user.ok(...bill);
  expect(await user.ok('GET', '/api/forms')).toMatchObject([{ task_id }]);
  const answer = { form_id: form.id, action: 'accept', values: { people: 3 } };
  expect((await user.ok('POST', `/api/task/${task_id}/input`, answer)).shares).toEqual([3333, 3333, 3334]);
});

test.each(REVISIONS)('it is a tool for an MCP client of %s', async (revision) => {
  const client = await McpClient.of(user, revision, {
    onForm: () => ({ action: 'accept', content: { people: 2 } }),
  });
  expect((await client.ok('split_bill', { cents: 101 })).shares).toEqual([50, 51]);
  await client.close();
});
