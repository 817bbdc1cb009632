import { Settings } from '@app/config';
import { expect, test } from '@jest/globals';
import { chooseProxy } from './choose-proxy.js';

const BOTH = { HTTP_PROXY: 'plain.test:3128', HTTPS_PROXY: 'http://secure.test:3128/' };
const chosen = (address: string, env: Record<string, string>) =>
  chooseProxy(new URL(address), new Settings(env).network);

test('each scheme has its own proxy, and a name in lower case wins unless it is empty', () => {
  const settings = ['http', 'ws', 'https', 'wss'].map(
    (scheme) => chosen(`${scheme}://a.test`, BOTH)?.setting,
  );
  expect(settings).toEqual(['HTTP_PROXY', 'HTTP_PROXY', 'HTTPS_PROXY', 'HTTPS_PROXY']);
  expect(chosen('https://a.test', { HTTP_PROXY: 'plain.test' })).toBeUndefined();
  expect(chosen('http://a.test', { ...BOTH, http_proxy: 'low.test' })?.origin).toBe('http://low.test');
  expect(chosen('http://a.test', { ...BOTH, http_proxy: '' })?.origin).toBe('http://plain.test:3128');
  expect(chosen('http://a.test', { ...BOTH, NO_PROXY: 'b.test', no_proxy: 'a.test' })).toBeUndefined();
});

test.each([
  'localhost:8080',
  'LOCALHOST.',
  'app.localhost',
  '127.8.0.1',
  '[::1]',
  '[::ffff:127.0.0.1]',
  '0.0.0.0',
])('%s is never proxied', (host) => expect(chosen(`https://${host}`, BOTH)).toBeUndefined());

test.each([
  ['corp.test', 'corp.test', 'notcorp.test'],
  ['.corp.test', 'a.b.corp.test', 'corp.test.other.test'],
  ['other.test, *.CORP.test', 'corp.test:8443', 'corp'],
  ['corp.test:443', 'corp.test', 'corp.test:8443'],
  ['10.0.0.0/8', '10.200.3.4', '11.0.0.1'],
  ['10.1.2.3:8443', '10.1.2.3:8443', '110.1.2.3:8443'],
  ['fd00::/8 fe80::1', '[fd12::1]', '[fc00::1]'],
  ['[fd00::1]:443', '[fd00:0::1]', '[fd00::1]:8443'],
])('NO_PROXY=%s covers %s and not %s', (NO_PROXY, direct, proxied) => {
  expect(chosen(`https://${direct}`, { ...BOTH, NO_PROXY })).toBeUndefined();
  expect(chosen(`https://${proxied}`, { ...BOTH, NO_PROXY })).toBeDefined();
});

test('NO_PROXY=* turns the proxies off', () => {
  expect(chosen('https://a.test', { ...BOTH, NO_PROXY: '*' })).toBeUndefined();
});
