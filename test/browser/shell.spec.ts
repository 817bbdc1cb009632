import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { Atrium, PASSWORD } from '../support/atrium.js';
import { useBrowser } from './visitor.js';

const TRIPS = 'City,Fare\nAlder,10.50\nBirch,20.25\n';

const visit = useBrowser();
let atrium: Atrium;

beforeAll(async () => {
  atrium = await Atrium.start();
});
afterAll(() => atrium.stop());

const focusReaches = (page: Page, selector: string) => page.locator(`${selector}:focus`).waitFor();

test('the first screen fetches at most 250 kB of script, as it comes over the wire', async () => {
  const user = await visit(atrium);
  await user.logIn();
  await user.questionBox.waitFor();
  await user.sees('No model');

  const scripts = (await user.page.requests()).filter((request) => request.url().endsWith('.js'));
  const sizes = await Promise.all(scripts.map((script) => script.sizes()));
  const bytes = sizes.reduce((sum, { responseBodySize }) => sum + responseBodySize, 0);
  expect(bytes).toBeGreaterThan(100_000);
  expect(bytes).toBeLessThanOrEqual(250_000);
});

test('by keyboard, one conversation of many is found by its answer, renamed and deleted', async () => {
  const user = await visit(atrium);
  const { page } = user;
  const file = await user.api.upload('trips.csv', TRIPS);
  await user.api.ask('total Fare by City', { file_ids: [file.id] });
  for (let number = 0; number < 60; number++)
    await user.api.ok('POST', '/api/sessions', { title: `No. ${number}` });
  await user.logIn();
  await user.sees('All 61 conversations');

  await page.keyboard.press('ControlOrMeta+k');
  await focusReaches(page, '[type=search]');
  const found = page.getByRole('main').getByRole('group', { name: /^(to|yester)day$/ });
  await user.click('Show more');
  await found.getByText('total Fare by City').waitFor();
  await page.getByRole('searchbox').fill('birch');
  await user.sees(/^1 conversation$/);
  expect(await found.innerText()).toMatch(/Birch 20\.25.*Data analyst/s);
  await user.checkAccessibility();

  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  await user.answers.waitFor();
  await page.goBack();
  await user.sees(/^1 conversation$/);
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await focusReaches(page, '[role=dialog] input');
  await page.keyboard.type('<b>Fares</b>\n');
  await focusReaches(page, '[aria-label="Rename <b>Fares</b>"]');

  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  await user.click('Delete');
  await user.sees('No conversation has all of these words.');
  await focusReaches(page, 'h1');

  await page.getByRole('link', { name: 'Memory' }).press('Enter');
  await focusReaches(page, 'h1:text("Memory")');
  await page.keyboard.press('ControlOrMeta+Shift+o');
  await focusReaches(page, 'textarea');
  await page.getByRole('button', { name: 'Skip to the content' }).press('Enter');
  await focusReaches(page, 'h1');
});

test("the chosen language reaches the server, and the chosen theme is there before the portal's script", async () => {
  const user = await visit(atrium, { colorScheme: 'light' });
  const { page } = user;
  const html = page.locator('html');
  await page.goto('/settings');
  await user.logIn();
  await page.getByText('Dark', { exact: true }).click();
  await page.getByText('中文').click();
  await user.sees('跟随浏览器');
  expect([await html.getAttribute('lang'), await page.title()]).toEqual(['zh-CN', '设置']);
  await page.goto('/sessions/999999');
  await user.sees(/该会话/);

  await page.goto('/settings');
  await page.getByText('跟随浏览器').click();
  await user.sees('Change password');

  await page.route('**/assets/*.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  await page.reload();
  expect(await html.getAttribute('data-mantine-color-scheme')).toBe('dark');
});

test('an expired login returns its user to their text, and shows the next user none of it', async () => {
  const user = await visit(atrium);
  const { page } = user;
  const file = await user.api.upload('trips.csv', TRIPS);
  const { session_id } = await user.api.ask('total Fare', { file_ids: [file.id] });
  await page.goto(`/sessions/${session_id}`);
  await user.logIn();

  async function sendTooLate() {
    await user.answers.waitFor();
    await user.questionBox.focus();
    await page.context().clearCookies({ name: 'access_token' });
    // Not on the box itself, which is already gone if a request in the background has noticed first.
    await page.keyboard.press('Enter');
    await user.sees('Your login has ended');
  }
  await user.questionBox.fill('average Fare');
  await sendTooLate();
  await user.logIn();
  expect(await user.questionBox.inputValue()).toBe('average Fare');

  await sendTooLate();
  await user.logIn(PASSWORD, (await atrium.newUser()).username);
  await user.sees('Your conversations will appear here.');
  expect(new URL(page.url()).pathname).toBe('/');
  expect(await page.content()).not.toMatch(/Fare|trips/);
  expect(await page.evaluate('JSON.stringify(sessionStorage)')).not.toContain('Fare');
});

test('a script that an upgrade has removed leaves the menu in place, and a reload goes on', async () => {
  const user = await visit(atrium);
  const { page } = user;
  await user.logIn();
  await page.route('**/assets/memory-page-*.js', (route) => route.fulfill({ status: 404 }), { times: 1 });
  await page.getByRole('link', { name: 'Memory' }).click();
  await user.sees('Atrium has just been updated');
  await page.getByRole('link', { name: 'Files' }).waitFor();
  await user.click('Reload');
  await page.getByRole('heading', { name: 'Memory', level: 1 }).waitFor();
});

test("the API's page works under the content security policy", async () => {
  const user = await visit(atrium);
  await user.page.goto('/api/docs');
  // Of a long list, Swagger UI draws only the routes in view.
  await user.page
    .getByRole('button', { name: /^GET \/api\// })
    .first()
    .waitFor();
});
