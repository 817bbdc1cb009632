import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Client } from '../../support/client.js';
import { freePort } from '../../support/fixtures.js';
import { ScriptedModel } from '../../support/scripted-model.js';
import { builtImage } from '../support/image.js';
import { type Instance, Stack } from '../support/stack.js';
import { expectPython, logIn, expectPortalAndAnalysis } from '../support/uses.js';

let stack: Stack;
let model: ScriptedModel;
let atrium: Instance;
let admin: Client;
let password: string;

beforeAll(async () => {
  [stack, model] = await Promise.all([Stack.create([]), ScriptedModel.start()]);
  await stack.up('sandbox', 'atrium');
  atrium = stack.running('atrium')[0]!;
  password = (await atrium.container.printed(/Admin password: (\S+)\n/))[1]!;
  admin = await logIn(`http://${atrium.address}:7860`, password);
});
afterAll(() => Promise.all([stack.down(), model.stop()]));

test('with no settings and no network, it serves its portal and analyses an upload', () =>
  expectPortalAndAnalysis(admin));

test('it is not root, and cannot change its own code', async () => {
  expect(readFileSync(`/proc/${atrium.container.pid}/status`, 'utf8')).toMatch(/^Uid:\s+1000\s/m);
  const writable = await atrium.exec(['find', '/app', '/data', '-maxdepth', '2', '-writable']).result();
  expect(writable).toContain('/data');
  expect(writable).not.toContain('/app');
});

test('`atrium` is a command in the container', async () => {
  expect(await atrium.exec(['atrium', 'user', 'list']).result()).toContain('admin');
});

test('the doctor finds nothing to mend', async () => {
  expect(await atrium.exec(['atrium', 'doctor']).result()).toMatch(/python/i);
});

test('a backup comes out of the container as the manual says', async () => {
  const names = await atrium.exec(['bash', '-o', 'pipefail', '-c', 'atrium backup - | tar -tz']).result();
  expect(names).toMatch(/\.parquet$/m);
});

test("its health check does not go through the company's proxy", async () => {
  const proxied = ['env', `HTTP_PROXY=http://127.0.0.1:${await freePort()}`, 'NODE_USE_ENV_PROXY=1'];
  expect(await atrium.exec([...proxied, ...builtImage('atrium').healthCheck!]).status).toBe(0);
});

test('it stops cleanly, and its health check then fails', async () => {
  expect(await atrium.container.stop()).toBe(0);
  expect(await atrium.isHealthy()).toBe(false);
});

test('a new container has the data, and runs Python in the sandbox', async () => {
  Object.assign(stack.services.atrium.environment, model.env('internal'));
  await stack.up('atrium');

  admin = await logIn(admin.url, password);
  expect(await admin.ok('GET', '/api/files')).toMatchObject([{ name: 'orders.csv' }]);
  await expectPython(admin, model);
});

test('Python is back when the sandbox is', async () => {
  const [sandbox] = stack.running('sandbox');
  expect(await sandbox!.container.stop()).toBe(0);
  expect(await sandbox!.isHealthy()).toBe(false);
  await stack.up('sandbox');
  await expectPython(admin, model);
});
