import { chownSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { generate } from 'selfsigned';
import { PASSWORD } from '../../support/atrium.js';
import type { Client } from '../../support/client.js';
import { ScriptedModel } from '../../support/scripted-model.js';
import { REQUIRED } from '../support/compose.js';
import { Stack } from '../support/stack.js';
import {
  expectLargestUpload,
  expectLiveEvents,
  expectOwnAddress,
  expectWebSocket,
  logIn,
} from '../support/uses.js';
import { fetchAsVisitor, trustProxy } from '../support/visitor.js';

const { PUBLIC_URL } = REQUIRED;

let stack: Stack;
let model: ScriptedModel;
let admin: Client;
let ca: string;

beforeAll(async () => {
  model = await ScriptedModel.start();
  // With a final slash, which Caddy by itself would take for a path.
  const settings = { PUBLIC_URL: `${PUBLIC_URL}/`, TLS_CERTIFICATE: 'internal', ADMIN_PASSWORD: PASSWORD };
  stack = await Stack.create(['tls'], { ...settings, ...model.env('internal') });
  // Docker's client passes its own proxy to every container. Nothing listens at this one.
  stack.services.proxy.environment.HTTP_PROXY = 'http://127.0.0.1:3128';
  await stack.up('atrium', 'proxy');
  ca = await trustProxy(stack);
  admin = await logIn(PUBLIC_URL);
});
afterAll(() => Promise.all([stack.down(), model.stop()]));

test('plain HTTP leads to HTTPS', async () => {
  const { headers } = await fetch(`${PUBLIC_URL.replace('https', 'http')}/login`, { redirect: 'manual' });
  expect(headers.get('location')).toBe(`${PUBLIC_URL}/login`);
});

test('events arrive as they happen', () => expectLiveEvents(admin, model));
test('a 50 MB upload passes', () => expectLargestUpload(admin));
test('a WebSocket passes', () => expectWebSocket(admin, ca));
test("Atrium sees the client's address", () => expectOwnAddress(admin));

test('a request waits while Atrium restarts', async () => {
  await stack.running('atrium')[0]!.container.stop();
  await stack.start('atrium');
  expect((await admin.call('GET', '/api/files')).status).toBe(200);
});

test('by default, the certificate would come from a public authority', async () => {
  const adapt = ['env', 'TLS_CERTIFICATE=automatic', 'caddy', 'adapt', '--config', '/etc/caddy/Caddyfile'];
  const { admin, apps } = JSON.parse(await stack.running('proxy')[0]!.exec(adapt).result());
  expect(admin.disabled).toBe(true);
  // With no issuer and no certificate named, Caddy uses ACME for the names that it serves.
  expect(apps.tls).toBeUndefined();
  expect(apps.http.servers.srv0).toMatchObject({
    listen: [':443'],
    routes: [{ match: [{ host: ['atrium.example'] }] }],
  });
});

test('a supplied certificate is used, though only its owner may read its key', async () => {
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'atrium.example' }], {
    keyType: 'ec',
    algorithm: 'sha256',
  });
  const certs = join(stack.folder, 'deploy/certs');
  writeFileSync(join(certs, 'cert.pem'), cert);
  writeFileSync(join(certs, 'key.pem'), key, { mode: 0o600 });
  chownSync(join(certs, 'key.pem'), 1000, 1000);

  await stack.running('proxy')[0]!.container.stop();
  stack.services.proxy.environment.TLS_CERTIFICATE = 'supplied';
  const { container } = await stack.start('proxy');
  await container.printed(/serving initial configuration/);

  await expect(admin.call('GET', '/api/files')).rejects.toMatchObject({
    cause: { code: 'DEPTH_ZERO_SELF_SIGNED_CERT' },
  });
  fetchAsVisitor(cert);
  expect((await admin.call('GET', '/api/files')).status).toBe(200);
});
