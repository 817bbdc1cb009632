import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { ORDERS_CSV } from '../support/fixtures.js';
import { useBrowser } from './visitor.js';

const visit = useBrowser();
let atrium: Atrium;

beforeAll(async () => {
  atrium = await Atrium.start();
});
afterAll(() => atrium.stop());

test('memory is written, edited and deleted, and an answer by rules says that it did not apply it', async () => {
  const user = await visit(atrium);
  const { page } = user;
  const openMemory = () => page.getByRole('link', { name: 'Memory' }).click();
  await user.logIn();
  await openMemory();
  await user.click('Add an entry');
  await page.getByLabel('Text').fill('The amount includes tax.');
  await user.click('Save');
  await user.click('Edit');
  await page.getByLabel('Text').fill('The amount is net of returns.');
  await user.click('Save');
  await page.getByRole('article').getByText('The amount is net of returns.').waitFor();

  await page.getByRole('link', { name: 'New analysis' }).click();
  await user.upload('orders.csv', ORDERS_CSV);
  await user.ask('What is the total amount?');
  await user.sees('Your project memory speaks of amount');

  await openMemory();
  const summary = page.getByRole('region', { name: 'Earlier analyses' }).getByRole('article');
  expect(await summary.innerText()).toContain('2,000.00');
  await summary.getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await user.sees('A summary appears here');
  expect(await user.api.ok('GET', '/api/memory')).toMatchObject([
    { content: 'The amount is net of returns.' },
  ]);
});
