import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { Atrium } from '../support/atrium.js';
import { OAuthApp } from '../support/oauth.js';
import { useBrowser } from './visitor.js';

const NAME = '<b>Sample</b> & editor';

const visit = useBrowser();
const appServer = createServer((request, response) =>
  request.pipe(response.setHeader('content-type', 'text/plain')),
);
let atrium: Atrium;
let app: OAuthApp;
let appHost: string;

beforeAll(async () => {
  await once(appServer.listen(0, '127.0.0.1'), 'listening');
  appHost = `127.0.0.1:${(appServer.address() as AddressInfo).port}`;
  atrium = await Atrium.start();
  app = await OAuthApp.register(atrium.url, { client_name: NAME });
});
afterAll(async () => {
  appServer.close().closeAllConnections();
  await atrium.stop();
});

const isAtApp = (url: URL) => url.host === appHost;

async function beginSignIn(page: Page, params = {}) {
  await page.route(isAtApp, (route) => route.continue());
  await page.goto(app.authorization({ redirect_uri: `http://${appHost}/callback`, ...params }).href);
}

test('an app is let in by login, consent and redirect, and is revoked in the portal', async () => {
  const user = await visit(atrium);
  const { page } = user;
  await beginSignIn(page);
  await user.logIn();
  await user.sees(NAME);
  await user.sees(appHost);
  await page.getByLabel('Read-only').check();
  await user.click('Allow');
  await page.waitForURL(isAtApp);
  const { status, body: tokens } = await app.exchange(new URL(page.url()));
  expect(status).toBe(200);

  await page.goto('/connect');
  const entry = page.getByRole('region', { name: 'Connected apps' }).getByRole('article');
  expect((await entry.innerText()).split('\n')).toEqual(expect.arrayContaining([NAME, 'Read-only']));
  await user.click('Revoke');
  await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
  await user.sees('Apps that you allow in the browser appear here.');
  expect((await app.refresh(tokens)).body.error).toBe('invalid_grant');
});

test('a denial reaches an app that wants it posted, and the sign-in is then over', async () => {
  const user = await visit(atrium, { locale: 'zh-CN' });
  await beginSignIn(user.page, { response_mode: 'form_post' });
  const consentPage = user.page.url();
  await user.logIn();
  await user.click('拒绝');
  await user.sees('error=access_denied');
  await user.page.goto(consentPage);
  await user.sees('此次登录已结束');
});

test('a read-only token is made, and copied inside the lines for a client with no clipboard API', async () => {
  const user = await visit(atrium);
  const { page } = user;
  await page.evaluate('delete Navigator.prototype.clipboard');
  await user.logIn();
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('link', { name: 'MCP clients and tokens' }).click();
  await user.sees(`claude mcp add --transport http atrium ${atrium.url}/mcp`);

  await page.getByText('Use a personal token').click();
  const nameBox = page.getByLabel('Name of the token');
  await nameBox.fill('Laptop');
  await page.getByLabel('Read-only').check();
  await user.click('Make a token');
  await user.sees('This token is shown only now.');
  await page.getByRole('tab', { name: 'Cursor' }).click();
  await page.getByRole('group', { name: 'Cursor' }).getByRole('button', { name: 'Copy' }).click();
  await nameBox.evaluate((box) => box.removeAttribute('maxlength'));
  await nameBox.press('ControlOrMeta+V');

  const { url, headers } = JSON.parse(await nameBox.inputValue()).mcpServers.atrium;
  expect(url).toBe(`${atrium.url}/mcp`);
  expect(await atrium.anonymous().with(headers).ok('GET', '/api/tokens')).toMatchObject([
    { name: 'Laptop', read_only: true },
  ]);
});
