import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { code, done, ORDERS_CSV } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { useBrowser } from './visitor.js';

const visit = useBrowser();
let atrium: Atrium;
let model: ScriptedModel;

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start(model.env('internal'));
});
afterAll(() => Promise.all([atrium.stop(), model.stop()]));

test('a figure opens its cell, code and source rows, and its result downloads', async () => {
  model.script(
    code("SELECT region, sum(amount) AS total FROM df WHERE region <> 'Nort' GROUP BY 1"),
    done('East sold 1,500.30, and West 400.70.'),
  );
  const user = await visit(atrium);
  const { page } = user;
  await user.logIn();
  await user.upload('orders.csv', ORDERS_CSV);
  await user.ask('Who sold what?');

  await page.getByRole('button', { name: '1,500.30' }).press('Enter');
  const dialog = page.getByRole('dialog');
  const rows = dialog.getByRole('region', { name: 'Source rows' });
  await rows.waitFor();
  expect(await rows.getByRole('cell').allInnerTexts()).toEqual([
    '2',
    'East',
    '1200.10',
    '3',
    'East',
    '300.20',
  ]);
  expect(await dialog.locator('mark').innerText()).toBe('1500.30');
  expect(await dialog.getByRole('note').innerText()).toContain('The nearest values are "North"');

  const [download] = await Promise.all([page.waitForEvent('download'), user.click('Download CSV')]);
  expect(download.suggestedFilename()).toBe('Who-sold-what-r1.csv');

  await page.keyboard.press('Escape');
  expect(await page.locator('data:focus').innerText()).toBe('1,500.30');
  await user.click('400.70');
  await user.sees('this is the value for “North”');
});
