import { generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { request } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { auth } from '@modelcontextprotocol/client';
import { auth as authV1 } from '@modelcontextprotocol/sdk/client/auth.js';
import { DataSource } from 'typeorm';
import { Atrium, PASSWORD } from '../support/atrium.js';
import { Client } from '../support/client.js';
import { McpClient, REVISIONS } from '../support/mcp.js';
import { Browser, CALLBACK, OAuthApp, sdkSignIn } from '../support/oauth.js';
import { startTlsServer } from '../support/tls.js';

type TlsServer = Awaited<ReturnType<typeof startTlsServer>>;

const CURSOR = 'cursor://anysphere.cursor-mcp/oauth/callback';
const INVALID_GRANT = { status: 400, body: { error: 'invalid_grant' } };
const LIST_TOOLS = { jsonrpc: '2.0', id: 1, method: 'tools/list' };

let atrium: Atrium;
let user: Client;
let app: OAuthApp;
let publisher: TlsServer;
const documents: Record<string, object> = {};

beforeAll(async () => {
  publisher = await startTlsServer('localhost', ({ url }, response) => {
    if (url === '/moved.json') response.writeHead(302, { location: '/app.json' });
    if (url === '/cut.json') response.write('{', () => response.destroy());
    else response.end(JSON.stringify(documents[url!]));
  });
  atrium = await Atrium.start({
    MCP_CLIENT_DOCUMENT_HOSTS: `localhost:${publisher.port}`,
    NODE_EXTRA_CA_CERTS: publisher.certificateFile,
  });
  user = await atrium.newUser();
  app = await OAuthApp.register(atrium.url);
});
afterAll(async () => {
  publisher.stop();
  await atrium.stop();
});

const bearing = ({ access_token }: { access_token: string }, url = atrium.url) =>
  new Client(url, { authorization: `Bearer ${access_token}` });

const statusAtMcp = async (tokens: { access_token: string }, url?: string) =>
  (await bearing(tokens, url).call('POST', '/mcp', LIST_TOOLS)).status;

async function shownConsent(of: OAuthApp, params?: Record<string, string>) {
  const browser = new Browser(user);
  return (await browser.open(await browser.begin(of.authorization(params)))).json();
}

async function refusalPage(authorization: URL) {
  const response = await new Browser(user).open(authorization);
  expect([response.status, response.headers.get('content-type')]).toEqual([400, 'text/plain; charset=utf-8']);
  return response.text();
}

async function errorSentBack(params: Record<string, string>) {
  return (await new Browser(user).redirectFrom(app.authorization(params))).searchParams.get('error');
}

function publish(path: string, metadata: object = {}) {
  const client_id = publisher.url + path;
  documents[path] = { client_id, client_name: 'Published app', redirect_uris: [CALLBACK], ...metadata };
  return new OAuthApp(atrium.url, client_id);
}

async function inDatabase(sql: string) {
  const url = atrium.env.DATABASE_URL;
  const source = await new DataSource(
    url ? { type: 'postgres', url } : { type: 'better-sqlite3', database: `${atrium.dataDir}/atrium.sqlite` },
  ).initialize();
  return source.query(sql).finally(() => source.destroy());
}

describe.each(REVISIONS)('the official client for %s', (revision) => {
  async function signIn(owner: Client, answer?: object) {
    const host = sdkSignIn(new Browser(owner), { answer });
    const onForm = () => ({ action: 'accept', content: { year: '2025' } });
    const connect = () =>
      McpClient.connect(atrium.url, undefined, revision, { onForm, transport: { authProvider: host } });
    await expect(connect()).rejects.toThrow(/Unauthorized/i);
    const { code, iss } = Object.fromEntries<string>(host.saved.callback.searchParams);
    const finish = revision === '2025-11-25' ? authV1 : auth;
    await finish(host, { serverUrl: `${atrium.url}/mcp`, authorizationCode: code, iss });
    return { host, client: await connect() };
  }

  test('signs in, uploads a file, analyses it, answers a form, and refreshes by itself', async () => {
    const owner = await atrium.newUser();
    const { host, client } = await signIn(owner);
    const { id } = await client.upload(
      'sales.csv',
      '日期,销售额\n2024-03-05,100\n2025-03-05,150\n2025-03-31,50',
    );
    const { results } = await client.ok('analyze_data', { message: '3月的销售额合计', file_ids: [id] });
    expect(results[0].rows).toEqual([[200]]);
    expect(await owner.ok('GET', '/api/files')).toMatchObject([{ id }]);

    const { refresh_token } = host.saved.tokens;
    await inDatabase("UPDATE oauth_records SET expires_at = 0 WHERE kind = 'AccessToken'");
    expect(JSON.stringify(await client.ok('list_files'))).toContain('sales.csv');
    expect(host.saved.tokens.refresh_token).not.toBe(refresh_token);
    await client.close();
  });

  test('cannot write when its user chose read-only, and can still read afterwards', async () => {
    const { client } = await signIn(user, { allow: true, read_only: true });
    await expect(client.upload('a.csv', 'a\n1\n')).rejects.toThrow(/403|scope/i);
    expect(await client.ok('list_files')).toMatchObject({ files: [] });
    await client.close();
  });
});

describe('signing in', () => {
  test('a refusal at /mcp leads to the metadata, which a sender cannot bend', async () => {
    const stranger = atrium
      .anonymous()
      .with({ 'x-forwarded-host': 'other.example', 'x-forwarded-proto': 'https' });
    const { status, headers } = await stranger.call('POST', '/mcp', LIST_TOOLS);
    const path = '/.well-known/oauth-protected-resource/mcp';
    expect([status, headers.get('www-authenticate')]).toEqual([
      401,
      `Bearer resource_metadata="${atrium.url}${path}", scope="mcp"`,
    ]);
    expect(await stranger.ok('GET', path)).toMatchObject({
      resource: `${atrium.url}/mcp`,
      authorization_servers: [atrium.url],
    });
    expect(await stranger.ok('GET', '/.well-known/oauth-authorization-server')).toMatchObject({
      issuer: atrium.url,
      token_endpoint: `${atrium.url}/oauth/token`,
      code_challenge_methods_supported: ['S256'],
      grant_types_supported: ['authorization_code', 'refresh_token'],
      client_id_metadata_document_supported: true,
    });
  });

  test('cursor:// may be among the redirect addresses', async () => {
    const cursor = await OAuthApp.register(atrium.url, {
      client_name: 'Cur\u202Esor\0',
      redirect_uris: [CURSOR, 'https://editor.example/callback', CALLBACK],
    });
    expect(await shownConsent(cursor, { redirect_uri: CURSOR })).toEqual({
      client_name: 'Cursor',
      client_host: null,
      redirect_host: 'cursor://anysphere.cursor-mcp',
    });
    const callback = await cursor.callback(user, { redirect_uri: CURSOR, state: 'kept' });
    expect(callback.href.split('?')[0]).toBe(CURSOR);
    expect(Object.fromEntries(callback.searchParams)).toMatchObject({ state: 'kept', iss: atrium.url });
    expect(await statusAtMcp((await cursor.exchange(callback)).body)).toBe(200);
  });

  test.each(['127.0.0.1', 'localhost'])(
    'the port of %s may change after registration, but not the path',
    async (host) => {
      const editor = await OAuthApp.register(atrium.url, { redirect_uris: [`http://${host}:33418/`] });
      expect(await statusAtMcp(await editor.signIn(user, { redirect_uri: `http://${host}:50123/` }))).toBe(
        200,
      );
      expect(
        await refusalPage(editor.authorization({ redirect_uri: `http://${host}:33418/other` })),
      ).toContain('redirect_uri');
    },
  );

  test('scopes and grants that Atrium lacks are passed over', async () => {
    const scope = 'openid profile offline_access tools:call';
    const grant_types = [
      'authorization_code',
      'refresh_token',
      'urn:ietf:params:oauth:grant-type:device_code',
      { toString: 1 },
    ];
    const eager = await OAuthApp.register(atrium.url, { scope, grant_types });
    const tokens = await eager.signIn(user, { scope, prompt: 'consent' });
    expect(tokens).toEqual({
      access_token: expect.any(String),
      refresh_token: expect.any(String),
      token_type: 'Bearer',
      expires_in: 3600,
      scope: 'mcp',
    });
  });

  test('PKCE is required, of a client with a secret too, and a code counts once', async () => {
    const hosted = await OAuthApp.register(atrium.url, { token_endpoint_auth_method: undefined });
    const bare = hosted.authorization({ code_challenge: '', code_challenge_method: '' });
    expect((await new Browser(user).redirectFrom(bare)).searchParams.get('error')).toBe('invalid_request');
    expect(await errorSentBack({ code_challenge_method: 'plain' })).toBe('invalid_request');

    const callback = await hosted.callback(user);
    expect(await hosted.exchange(callback, { code_verifier: app.verifier })).toMatchObject(INVALID_GRANT);
    expect((await hosted.exchange(callback, { client_secret: 'wrong' })).status).toBe(401);
    const { body: tokens } = await hosted.exchange(callback);
    expect(await statusAtMcp(tokens)).toBe(200);
    expect(await hosted.exchange(callback)).toMatchObject(INVALID_GRANT);
    expect(await statusAtMcp(tokens)).toBe(401);
  });

  test('a denial reaches the app and connects nothing', async () => {
    const wary = await atrium.newUser();
    const { searchParams } = await app.callback(wary, {}, { allow: false });
    expect([searchParams.get('error'), searchParams.get('code')]).toEqual(['access_denied', null]);
    expect(await wary.ok('GET', '/api/connected-apps')).toEqual([]);
  });

  test('each sign-in is asked, once, in the browser that began it', async () => {
    const browser = new Browser(user);
    const [first, second] = [
      await browser.begin(app.authorization()),
      await browser.begin(app.authorization()),
    ];
    expect((await new Browser(user).open(first, { allow: true })).status).toBe(404);
    expect((await browser.answer(first)).searchParams.has('code')).toBe(true);

    const both = await Promise.all([1, 2].map(() => browser.open(second, { allow: true })));
    expect(both.map(({ status }) => status).sort()).toEqual([200, 404]);
    const silent = await browser.redirectFrom(app.authorization({ prompt: 'none' }));
    expect(silent.searchParams.get('error')).toBe('login_required');
  });

  test('bad input gets an error that names its cause', async () => {
    const refusal = async (metadata: object) => (await OAuthApp.tryToRegister(atrium.url, metadata)).body;
    expect((await refusal({ redirect_uris: ['javascript:void(0)'] })).error).toBe('invalid_redirect_uri');
    expect((await refusal({ redirect_uris: ['http://app.example/'] })).error).toBe('invalid_redirect_uri');
    expect((await refusal({ client_name: 'x'.repeat(9000) })).error_description).toContain('longer than');
    expect(await refusalPage(app.authorization({ client_id: 'unknown' }))).toContain('add it again');
    expect(await app.refresh({ refresh_token: '\0' })).toMatchObject(INVALID_GRANT);
  });
});

describe('a token', () => {
  test('is for one audience, and does not open the REST API', async () => {
    const other = { resource: 'https://other.example/mcp' };
    expect(await errorSentBack(other)).toBe('invalid_target');
    expect((await app.exchange(await app.callback(user), other)).body.error).toBe('invalid_target');

    const tokens = await app.signIn(user, { resource: `${atrium.url}/mcp` });
    expect(await statusAtMcp(tokens)).toBe(200);
    expect(await statusAtMcp(tokens, atrium.url.replace('127.0.0.1', 'localhost'))).toBe(401);
    expect(await statusAtMcp({ access_token: tokens.refresh_token })).toBe(401);
    expect((await bearing(tokens).call('GET', '/api/me')).status).toBe(401);
  });

  test('is refreshed by rotation, and a reuse ends the connection', async () => {
    const first = await app.signIn(user);
    const { body: second } = await app.refresh(first);
    expect(second.refresh_token).not.toBe(first.refresh_token);
    expect(await statusAtMcp(second)).toBe(200);

    expect(await app.refresh(first)).toMatchObject(INVALID_GRANT);
    expect(await statusAtMcp(second)).toBe(401);
    expect(await app.refresh(second)).toMatchObject(INVALID_GRANT);
  });

  test('is not refreshed twice by requests that come together', async () => {
    const tokens = await app.signIn(user);
    const replies = await Promise.all([1, 2, 3, 4].map(() => app.refresh(tokens)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 400, 400, 400]);
  });

  test.each(['access_token', 'refresh_token'] as const)(
    'ends when its own client revokes the %s',
    async (kind) => {
      const tokens = await app.signIn(user);
      await (await OAuthApp.register(atrium.url)).send('revoke', { token: tokens[kind] });
      expect(await statusAtMcp(tokens)).toBe(200);
      expect((await app.send('revoke', { token: tokens[kind] })).status).toBe(200);
      expect(await statusAtMcp(tokens)).toBe(401);
      expect(await app.refresh(tokens)).toMatchObject(INVALID_GRANT);
    },
  );

  test('ends at once when its user revokes the app, changes their password or is disabled', async () => {
    const [owner, admin] = [await atrium.newUser(), await atrium.admin()];
    const othersTokens = await app.signIn(user);
    const endings = [
      async () => {
        const apps = await owner.ok('GET', '/api/connected-apps');
        expect(apps).toMatchObject([{ name: 'Sample app', read_only: false }]);
        await owner.ok('DELETE', `/api/connected-apps/${apps[0].id}`);
      },
      () => owner.ok('POST', '/api/password', { current_password: PASSWORD, new_password: `${PASSWORD}2` }),
      () => admin.ok('PUT', `/api/admin/users/${owner.id}/toggle`),
    ];
    for (const end of endings) {
      const tokens = await app.signIn(owner);
      expect(await statusAtMcp(tokens)).toBe(200);
      await end();
      expect(await statusAtMcp(tokens)).toBe(401);
      expect(await app.refresh(tokens)).toMatchObject(INVALID_GRANT);
    }
    expect(await statusAtMcp(othersTokens)).toBe(200);
  });

  test('can be read-only, and stays so when refreshed', async () => {
    const { body: tokens } = await app.refresh(await app.signIn(user, {}, { allow: true, read_only: true }));
    const call = (name: string, input: object) =>
      bearing(tokens).call('POST', '/mcp', {
        ...LIST_TOOLS,
        method: 'tools/call',
        params: { name, arguments: input },
      });
    expect((await call('list_files', {})).status).toBe(200);
    const { status, headers } = await call('upload_file', { name: 'a.csv', content_base64: btoa('a\n1\n') });
    expect([status, headers.get('www-authenticate')]).toEqual([
      403,
      expect.stringContaining('insufficient_scope'),
    ]);
    expect(await user.ok('GET', '/api/files')).toEqual([]);
  });

  test('is stored only as a hash, like codes and client secrets', async () => {
    const hosted = await OAuthApp.register(atrium.url, { token_endpoint_auth_method: 'client_secret_post' });
    const callback = await hosted.callback(user);
    const { body: first } = await hosted.exchange(callback);
    const { body: second } = await hosted.refresh(first);
    const stored = JSON.stringify(await inDatabase('SELECT * FROM oauth_records'));
    expect(stored).toContain(hosted.id);
    const secrets = [
      hosted.secret,
      callback.searchParams.get('code'),
      first.refresh_token,
      second.access_token,
    ];
    expect(secrets.filter((secret) => stored.includes(secret))).toEqual([]);
  });
});

describe('a client metadata document', () => {
  test('stands in for registration, and its host is shown', async () => {
    const published = publish('/app.json');
    expect(await shownConsent(published)).toMatchObject({
      client_name: 'Published app',
      client_host: `localhost:${publisher.port}`,
    });
    const host = sdkSignIn(new Browser(user), { document: published.id });
    await finishWithSdk(host, atrium.url);
    expect(host.saved.client.client_id).toBe(published.id);
    expect(await statusAtMcp((await published.refresh(host.saved.tokens)).body)).toBe(200);
  });

  test('can name keys that the client signs with', async () => {
    const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    documents['/keys.json'] = { keys: [publicKey.export({ format: 'jwk' })] };
    const signer = publish('/signer.json', {
      token_endpoint_auth_method: 'private_key_jwt',
      jwks_uri: `${publisher.url}/keys.json`,
    });
    const claims = {
      iss: signer.id,
      sub: signer.id,
      aud: atrium.url,
      jti: randomUUID(),
      exp: Math.floor(Date.now() / 1000) + 600,
    };
    const signed = [{ alg: 'RS256' }, claims]
      .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');

    const callback = await signer.callback(user);
    expect((await signer.exchange(callback)).status).toBe(401);
    const { body } = await signer.exchange(callback, {
      client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
      client_assertion: `${signed}.${sign('sha256', Buffer.from(signed), privateKey).toString('base64url')}`,
    });
    expect(await statusAtMcp(body)).toBe(200);
  });

  test("is refused when it is another client's, moved, cut off or huge", async () => {
    const borrowed = publish('/borrowed.json', { client_id: `${publisher.url}/app.json` });
    expect(await refusalPage(borrowed.authorization())).toContain('does not match');
    for (const broken of [
      publish('/moved.json'),
      publish('/cut.json'),
      publish('/huge.json', { more: 'x'.repeat(1e6) }),
    ])
      expect(await refusalPage(broken.authorization())).toContain('could not be fetched');
  });
});

async function finishWithSdk(host: ReturnType<typeof sdkSignIn>, url: string, fetchFn: typeof fetch = fetch) {
  const options = { serverUrl: `${url}/mcp`, fetchFn };
  expect(await auth(host, options)).toBe('REDIRECT');
  const { code, iss } = Object.fromEntries<string>(host.saved.callback.searchParams);
  expect(await auth(host, { ...options, authorizationCode: code, iss })).toBe('AUTHORIZED');
}

describe('over time', () => {
  test('access tokens and unused clients expire, and a client that was allowed stays', async () => {
    const unused = await OAuthApp.register(atrium.url);
    const tokens = await app.signIn(user);
    await inDatabase(`UPDATE oauth_records SET expires_at = expires_at - ${8 * 86_400_000}`);
    expect(await refusalPage(unused.authorization())).toContain('client is invalid');
    expect(await statusAtMcp(tokens)).toBe(401);
    expect(await statusAtMcp((await app.refresh(tokens)).body)).toBe(200);
  });

  test('a restart loses neither tokens nor a sign-in under way, and nothing was printed', async () => {
    const tokens = await app.signIn(user);
    const browser = new Browser(user);
    const consent = await browser.begin(app.authorization());
    expect(atrium.output.stdout + atrium.output.stderr).not.toMatch(/oidc-provider|"error"/);

    await atrium.restart('SIGKILL', { MCP_CLIENT_DOCUMENT_HOSTS: '' });
    expect(await statusAtMcp(tokens)).toBe(200);
    expect((await app.refresh(tokens)).status).toBe(200);
    expect(await statusAtMcp((await app.exchange(await browser.answer(consent))).body)).toBe(200);
  });

  test('with no hosts listed, a document inside the intranet is not even connected to', async () => {
    let connections = 0;
    publisher.server.on('connection', () => connections++);
    for (const host of ['localhost', '127.0.0.1']) {
      const inside = new OAuthApp(atrium.url, `https://${host}:${publisher.port}/app.json`);
      expect(await refusalPage(inside.authorization())).toContain('MCP_CLIENT_DOCUMENT_HOSTS');
    }
    expect(connections).toBe(0);
  });
});

describe('behind a TLS proxy that passes on the public Host', () => {
  let proxy: TlsServer;
  let replica: Atrium | undefined;
  let turn = 0;

  beforeAll(async () => {
    proxy = await startTlsServer('atrium.example', (incoming, outgoing) => {
      const { method, url, headers } = incoming;
      const target = replica && turn++ % 2 ? replica : atrium;
      const passed = request(target.url + url, { method, headers, agent: false }, (reply) =>
        reply.pipe(outgoing.writeHead(reply.statusCode!, reply.headers)),
      );
      incoming.pipe(passed);
    });
  });
  afterAll(async () => {
    proxy.stop();
    await replica?.stop();
  });

  test('the refusal names PUBLIC_URL until that is set, and then a client signs in across two replicas', async () => {
    const metadata = () => proxy.fetch(`${proxy.url}/.well-known/oauth-authorization-server`);
    const refused = await metadata();
    expect([refused.status, await refused.text()]).toEqual([403, expect.stringContaining('PUBLIC_URL')]);

    await atrium.restart('SIGTERM', { PUBLIC_URL: proxy.url, MCP_CLIENT_DOCUMENT_HOSTS: 'none' });
    replica = await Atrium.start({ ...atrium.env, PORT: '0' });
    expect(await (await metadata()).json()).not.toHaveProperty('client_id_metadata_document_supported');
    const host = sdkSignIn(new Browser(user, proxy.fetch), { document: `${publisher.url}/app.json` });
    await finishWithSdk(host, proxy.url, proxy.fetch);
    const listed = await proxy.fetch(`${proxy.url}/mcp`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${host.saved.tokens.access_token}`,
        'content-type': 'application/json',
      },
      body: JSON.stringify(LIST_TOOLS),
    });
    expect(listed.status).toBe(200);

    const begun = await proxy.fetch(new OAuthApp(proxy.url, app.id).authorization());
    expect(begun.headers.get('set-cookie')).toContain('; secure; httponly');
  });
});

test('one address can register only so many clients', async () => {
  const replies = await Promise.all(Array.from({ length: 61 }, () => OAuthApp.tryToRegister(atrium.url)));
  expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([201, 429]));
});
