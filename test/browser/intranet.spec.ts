import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { Atrium } from '../support/atrium.js';
import { code, done, ORDERS_CSV, TOTAL_SQL } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { useBrowser } from './visitor.js';

// A browser trusts localhost as it does HTTPS. Under any other name, plain HTTP is what it is on an intranet.
const NAME = 'atrium.test';

const visit = useBrowser([`--host-resolver-rules=MAP ${NAME} 127.0.0.1`, '--no-proxy-server']);
let atrium: Atrium;
let model: ScriptedModel;
let baseURL: string;

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start(model.env('internal'));
  baseURL = `http://${NAME}:${new URL(atrium.url).port}`;
});
afterAll(() => Promise.all([atrium.stop(), model.stop()]));

/** `PUBLIC_URL` counts as unset when it is empty. */
async function visitWith(PUBLIC_URL: string) {
  if (PUBLIC_URL !== (atrium.env.PUBLIC_URL ?? '')) await atrium.restart('SIGTERM', { PUBLIC_URL });
  const user = await visit(atrium, { baseURL });
  await user.logIn();
  return user;
}

const loginCookie = async (page: Page) =>
  (await page.context().cookies()).find(({ name }) => name === 'access_token');

test('with no setting, a user logs in, uploads, chats and copies outside a secure context', async () => {
  const user = await visitWith('');
  const { page, questionBox, answers } = user;
  expect(await page.evaluate(`[isSecureContext, 'clipboard' in navigator, 'randomUUID' in crypto]`)).toEqual([
    false,
    false,
    false,
  ]);

  await user.upload('orders.csv', ORDERS_CSV);
  expect(await loginCookie(page)).toMatchObject({ domain: NAME, httpOnly: true, secure: false });
  model.script(code(TOTAL_SQL), done('The orders come to 2,000.'));
  await user.ask('Look into this');
  await user.sees('The orders come to');

  await page.reload();
  await answers.getByRole('button', { name: 'Copy' }).click();
  await user.sees('Copied');
  await questionBox.press('ControlOrMeta+V');
  expect((await questionBox.inputValue()).trim()).toBe('The orders come to 2,000.');
});

test('the page for MCP clients names PUBLIC_URL, and gives the address once that is set', async () => {
  for (const [publicUrl, text] of [
    ['', 'An admin can set PUBLIC_URL to this address.'],
    [baseURL, `claude mcp add --transport http atrium ${baseURL}/mcp`],
  ] as const) {
    const user = await visitWith(publicUrl);
    await user.page.getByRole('link', { name: 'Settings' }).click();
    await user.page.getByRole('link', { name: 'MCP clients and tokens' }).click();
    await user.sees(text);
  }
});

test('when PUBLIC_URL is https, a login over plain HTTP says why it does not last', async () => {
  const user = await visitWith(`https://${NAME}`);
  expect(await user.page.getByRole('alert').innerText()).toMatch(
    /did not keep the login.+https:.+PUBLIC_URL/,
  );
  expect(await loginCookie(user.page)).toBeUndefined();
});
