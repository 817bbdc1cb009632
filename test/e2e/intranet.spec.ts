import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { WebSocketServer } from 'ws';
import { EkuaibaoSimulator } from '../../apps/simulators/src/ekuaibao/ekuaibao-simulator.js';
import { Atrium, runCommand } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { NovaSimulator } from '../support/college.js';
import { post } from '../support/context-socket.js';
import { Browser, CALLBACK, OAuthApp } from '../support/oauth.js';
import { listen, listServers, OutsideServer } from '../support/outside-server.js';
import { CompanyProxy } from '../support/proxy.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { scratchFolder } from '../support/storage.js';
import { privateAuthority } from '../support/tls.js';

const PASSWORD = 'made-up-proxy-password';
const NAMES = ['model', 'ekuaibao', 'college', 'sso', 'desk', 'apps', 'tools'].map(
  (name) => `${name}.corp.test`,
);
const DOCUMENTS: Record<string, object> = {
  '/.well-known/openid-configuration': {
    issuer: 'https://sso.corp.test',
    authorization_endpoint: 'https://sso.corp.test/authorize',
  },
  '/app.json': { redirect_uris: [CALLBACK], client_name: 'Published app' },
};

const authority = await privateAuthority(...NAMES);
const usual = await privateAuthority(...NAMES.toReversed());
const stranger = await privateAuthority('stranger.test', ...NAMES);
const proxy = await CompanyProxy.start(authority.identity);
const model = await ScriptedModel.start();
const ekuaibao = await EkuaibaoSimulator.start();
const nova = await NovaSimulator.start();
const desk = await OutsideServer.start('2026');
const publisher = await listen(({ url }, response) => {
  const document = { client_id: `https://apps.corp.test${url}`, ...DOCUMENTS[url!.replace(/-\d+/, '')] };
  response.setHeader('content-type', 'application/json').end(JSON.stringify(document));
});
const receiver = createServer();
let atrium: Atrium;
let admin: Client;
let apps = 0;

beforeAll(async () => {
  new WebSocketServer({ server: receiver });
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const callbacks = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  const modelUrl = model.env('internal').LLM_INTERNAL_BASE_URL!;
  [modelUrl, ekuaibao.url, nova.url, publisher.url, desk.entry.url, publisher.url, callbacks].forEach(
    (url, index) => proxy.hosts.set(NAMES[index]!, url),
  );
  model.script('Hello');

  // Node reads none of these from a file by itself.
  const folder = scratchFolder();
  const address = proxy.url.replace('//', `//li:${PASSWORD}@`);
  writeFileSync(
    join(folder, '.env'),
    `NODE_EXTRA_CA_CERTS=${authority.file}\nhttps_proxy=${address}\nHTTP_PROXY=${address}\n`,
  );
  atrium = await Atrium.start({
    PWD: folder,
    LOG_LEVEL: 'debug',
    NODE_OPTIONS: '--use-openssl-ca',
    SSL_CERT_FILE: usual.file,
    LLM_INTERNAL_BASE_URL: 'https://model.corp.test/v1',
    LLM_EXTERNAL_BASE_URL: 'http://model.corp.test/v1',
    ...ekuaibao.environment,
    EKUAIBAO_BASE_URL: 'https://ekuaibao.corp.test',
    EKUAIBAO_CACHE_S: '3600',
    BIP_BASE_URL: 'https://college.corp.test',
    OIDC_ISSUER: 'https://sso.corp.test',
    OIDC_CLIENT_ID: 'atrium',
    OIDC_CLIENT_SECRET: 'made-up-client-secret',
    MCP_CLIENT_DOCUMENT_HOSTS: 'apps.corp.test',
    CONTEXT_ROOTS: scratchFolder(),
    CONTEXT_CALLBACK_HOSTS: 'tools.corp.test',
  });
  admin = await atrium.admin();
  listServers(atrium, { desk: { ...desk.entry, url: 'https://desk.corp.test/mcp' } });
});
beforeEach(() => void Object.assign(proxy, { identity: authority.identity, login: `li:${PASSWORD}` }));
afterAll(async () => {
  await atrium.stop();
  proxy.stop();
  receiver.close();
  await Promise.all([model, ekuaibao, nova, desk, publisher].map((server) => server.stop()));
});

const said = async (method: string, path: string, body?: object) =>
  JSON.stringify((await admin.call(method, path, body)).body);
const subscribe = async (callback: string) =>
  JSON.stringify((await post(admin, 'subscribeContext', { contextTypes: ['code'], callback })).body);

async function signInApp() {
  const app = new OAuthApp(atrium.url, `https://apps.corp.test/app-${++apps}.json`);
  const response = await new Browser(admin).open(app.authorization());
  return response.headers.get('location') ?? response.text();
}

/** Each outgoing client, what a user is told on using it, and a sign in that of success. */
const CLIENTS: [string, () => Promise<string>, string][] = [
  ['a model', () => said('POST', '/api/admin/providers/internal/test'), '"ok":true'],
  ['Ekuaibao', () => said('POST', '/api/admin/integrations/ekuaibao/check'), '"status":"ok"'],
  ['the college', () => said('POST', '/api/bip/session', { cookie: nova.login() }), '"connected":true'],
  [
    'the identity provider',
    () => said('POST', '/api/admin/integrations/company sign-in/check'),
    'is an OpenID Connect provider',
  ],
  ['another MCP server', () => said('GET', '/api/servers/desk/tools'), '"missing":[]'],
  ["an app's document", signInApp, '/consent/'],
  ['a callback', () => subscribe('wss://tools.corp.test'), 'subscriptionId'],
];

describe.each(CLIENTS)('%s', (_, use, success) => {
  // The refusals come first, since a connection that has been made is kept.
  test("is refused for a stranger's certificate, with the setting's name", async () => {
    proxy.identity = stranger.identity;
    expect(await use()).toMatch(/certificate is not trusted.*NODE_EXTRA_CA_CERTS/);
  });

  test('says that the proxy wants another login', async () => {
    proxy.login = 'li:another';
    expect(await use()).toMatch(/HTTP 407.*https_proxy/);
  });

  test('is reached through the proxy, with the private CA', async () => {
    expect(await use()).toContain(success);
  });
});

test('the usual authorities are still trusted', async () => {
  proxy.identity = usual.identity;
  expect(await signInApp()).toContain('/consent/');
});

test('plain HTTP and a plain WebSocket go through HTTP_PROXY', async () => {
  expect(await said('POST', '/api/admin/providers/external/test')).toContain('"ok":true');
  expect(await subscribe('ws://tools.corp.test')).toContain('subscriptionId');
  expect(proxy.seen).toEqual(
    expect.arrayContaining(['POST http://model.corp.test/v1/chat/completions', 'CONNECT tools.corp.test:80']),
  );
});

test("the proxy's password is in no log", () => {
  const folder = join(atrium.dataDir, 'llm_logs');
  const logs =
    readdirSync(folder)
      .map((name) => readFileSync(join(folder, name), 'utf8'))
      .join() + atrium.output.stderr;
  expect(logs).toContain('https_proxy');
  for (const secret of [PASSWORD, btoa(`li:${PASSWORD}`)]) expect(logs).not.toContain(secret);
});

test('a wrong proxy stops the start with its name', async () => {
  expect(await runCommand(['serve'], { PORT: '0', HTTPS_PROXY: 'socks5://proxy.test' })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Wrong setting. HTTPS_PROXY'),
  });
});
