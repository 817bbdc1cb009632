import { once } from 'node:events';
import { createServer as createSecureServer } from 'node:https';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { Settings } from '@app/config';
import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { listen } from '../../../test/support/outside-server.js';
import { CompanyProxy } from '../../../test/support/proxy.js';
import { privateAuthority } from '../../../test/support/tls.js';
import { Network } from './network.client.js';

const HERE = [{ address: '127.0.0.1', family: 4 }];
const authority = await privateAuthority('desk.test', 'localhost');
const desk = await listen(({ headers, url }, response) =>
  response.end(`${headers.host}${url} ${headers['proxy-authorization'] ?? 'no login'}`),
);
let proxy: CompanyProxy;

beforeAll(async () => {
  proxy = await CompanyProxy.start(authority.identity);
  for (const name of ['desk.test', 'misnamed.test', '127.0.0.1']) proxy.hosts.set(name, desk.url);
});
beforeEach(() => void Object.assign(proxy, { seen: [], login: undefined }));
afterAll(async () => {
  proxy.stop();
  await desk.stop();
});

const networkWith = (env = {}, url = proxy.url) =>
  new Network(
    new Settings({ HTTP_PROXY: url, HTTPS_PROXY: url, NODE_EXTRA_CA_CERTS: authority.file, ...env }),
  );
const textAt = async (url: string, network = networkWith()) => (await network.fetch(url)).text();
// `fetch` keeps only the text of an error from Jest's realm, so `obstacleOf` is left to test/e2e/intranet.spec.ts.
const obstacleAt = (url: string, network = networkWith()) =>
  network.fetch(url).catch((error) => error.cause.message.replace(/^Error: /, ''));

async function portOf(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

test('HTTPS is tunnelled, plain HTTP is forwarded, loopback goes straight, and the login stays with the proxy', async () => {
  proxy.login = 'li:made@up';
  const network = networkWith({}, proxy.url.replace('//', '//li:made%40up@'));
  expect(await textAt('https://desk.test/a?b', network)).toBe('desk.test/a?b no login');
  expect(await textAt('http://desk.test:81/a?b', network)).toBe('desk.test:81/a?b no login');
  expect(await textAt(desk.url, network)).toContain('/mcp no login');
  expect(proxy.seen).toEqual(['CONNECT desk.test:443', 'GET http://desk.test:81/a?b']);
});

test('the proxy itself may speak TLS', async () => {
  const secure = await CompanyProxy.start(authority.identity, { secure: true });
  secure.hosts.set('desk.test', desk.url);
  for (const scheme of ['http', 'https'])
    expect(await textAt(`${scheme}://desk.test/`, networkWith({}, secure.url))).toBe('desk.test/ no login');
  expect(await obstacleAt('https://desk.test', networkWith({ NODE_EXTRA_CA_CERTS: '' }, secure.url))).toMatch(
    /proxy in HTTPS_PROXY cannot be reached.*NODE_EXTRA_CA_CERTS/,
  );
  secure.stop();
});

test('checked addresses are the ones reached, through the proxy and past it', async () => {
  const options = { headers: {}, addresses: HERE };
  const tunnelled = await networkWith().request(new URL('https://desk.test/'), options);
  expect(await tunnelled.body.text()).toBe('desk.test/ no login');

  const server = createSecureServer(authority.identity, (_, response) => response.end('straight'));
  const url = new URL(`https://desk.test:${await portOf(server)}`);
  const straight = await networkWith({ NO_PROXY: 'desk.test' }).request(url, options);
  expect(await straight.body.text()).toBe('straight');
  expect(proxy.seen).toEqual(['CONNECT 127.0.0.1:443']);
  server.close();
});

test('a certificate is refused for its authority or its name', async () => {
  expect(await obstacleAt('https://desk.test', networkWith({ NODE_EXTRA_CA_CERTS: '' }))).toMatch(
    /not trusted, UNABLE_TO_VERIFY_LEAF_SIGNATURE.*NODE_EXTRA_CA_CERTS/,
  );
  expect(await obstacleAt('https://misnamed.test')).toBe(
    'its certificate is not valid, ERR_TLS_CERT_ALTNAME_INVALID',
  );
});

test.each([
  ['http', 'HTTP_PROXY'],
  ['https', 'HTTPS_PROXY'],
])('over %s, a proxy that refuses or is down is named as %s', async (scheme, setting) => {
  expect(await obstacleAt(`${scheme}://unknown.test`)).toMatch(
    new RegExp(`${setting} answered HTTP 403.*NO_PROXY`),
  );
  proxy.login = 'li:another';
  expect(await obstacleAt(`${scheme}://desk.test`)).toMatch(new RegExp(`407.*password in ${setting}`));

  const gone = await CompanyProxy.start(authority.identity);
  gone.stop();
  expect(await obstacleAt(`${scheme}://desk.test`, networkWith({}, gone.url))).toBe(
    `the proxy in ${setting} cannot be reached: ECONNREFUSED`,
  );
});

test('a proxy that hangs up fails the call, and one that is silent does not outlast its signal', async () => {
  const server = createServer();
  const network = networkWith({}, `127.0.0.1:${await portOf(server)}`);
  server.once('connection', (socket) => socket.once('data', () => socket.end()));
  expect(await obstacleAt('https://desk.test', network)).toContain('HTTPS_PROXY cannot be reached');

  const patience = new AbortController();
  const call = network.request(new URL('https://desk.test'), { headers: {}, signal: patience.signal });
  const [socket] = (await once(server, 'connection')) as [Socket];
  patience.abort(new Error('Enough'));
  await expect(call).rejects.toThrow('Enough');
  socket.destroy();
  server.close();
});
