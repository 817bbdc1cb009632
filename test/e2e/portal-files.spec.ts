import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';

let atrium: Atrium;

beforeAll(async () => {
  atrium = await Atrium.start();
});
afterAll(() => atrium.stop());

const get = (path: string, headers = {}) => fetch(atrium.url + path, { headers });

async function loadPage(path: string) {
  const response = await get(path);
  const html = await response.text();
  return {
    html,
    nonce: /nonce="(.+?)"/.exec(html)![1],
    policy: response.headers.get('content-security-policy')!,
  };
}

test('a page allows no inline script, and styles only by a nonce of its own', async () => {
  const [one, other] = [await loadPage('/'), await loadPage('/index.html')];
  expect(one.nonce).not.toBe(other.nonce);
  for (const { nonce, policy } of [one, other])
    expect(policy.split('; ')).toEqual(
      expect.arrayContaining([
        "script-src 'self'",
        `style-src 'self' 'nonce-${nonce}'`,
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'self'",
      ]),
    );
});

test('a script is compressed for those who take it, and one that is gone is not cached', async () => {
  const path = /\/assets\/[\w-]+\.js/.exec((await loadPage('/')).html)![0];
  const [zipped, plain] = [await get(path), await get(path, { 'accept-encoding': 'identity' })];
  expect(zipped.headers.get('content-encoding')).toBe('gzip');
  expect(zipped.headers.get('cache-control')).toContain('immutable');
  expect(plain.headers.get('content-encoding')).toBeNull();
  expect(await zipped.text()).toBe(await plain.text());

  const gone = await get('/assets/gone.js');
  expect([gone.status, gone.headers.get('cache-control')]).toEqual([404, null]);
});

test("the portal's language goes before the browser's", async () => {
  const refusal = async (language: string) =>
    (
      await get('/api/task/none/events', { 'accept-language': 'zh', cookie: `atrium_language=${language}` })
    ).text();
  expect(await refusal('en')).not.toContain('登录');
  expect(await refusal('unknown')).toContain('登录');
});
