import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { BrowserContextOptions } from 'playwright-core';
import { Atrium, PASSWORD } from '../support/atrium.js';
import { until } from '../support/fixtures.js';
import { useBrowser } from './visitor.js';

const TRIPS = 'City,Fare,Tip\nAlder,10.50,12.5%\nBirch,20.25,7%\nAlder,36.00,0%\n';

const visit = useBrowser();
let atrium: Atrium;

beforeAll(async () => {
  atrium = await Atrium.start();
});
afterAll(() => atrium.stop());

async function userWith(name: string, content: string | Uint8Array, options: BrowserContextOptions = {}) {
  const user = await visit(atrium, options);
  const { id } = await user.api.upload(name, content);
  await user.page.goto(`/?file=${id}`);
  await user.logIn();
  const cell = (text: string) => user.page.getByRole('gridcell', { name: text, exact: true });
  return Object.assign(user, { cell, grid: user.page.getByRole('grid') });
}

// The longer table is too tall for a browser to lay out.
test.each([200_000, 1_200_000])('the last of %d rows is reached, with few in the document', async (count) => {
  const lines = Array.from({ length: count }, (_, at) => `Alder,${at + 1}.5\n`);
  const { page, grid, cell } = await userWith('long.csv', `Payee,Cost\n${lines.join('')}`);
  await cell('1.5').waitFor();

  // While one page is on its way, the scrollbar passes many others.
  let release!: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  let requests = 0;
  await page.route(/\/rows\?/, async (route) => {
    requests++;
    await held;
    await route.continue();
  });
  await grid.evaluate(async (element: any) => {
    for (let step = 1; step <= 40; step++) {
      element.scrollTop = (element.scrollHeight * step) / 40;
      await new Promise((resolve) => element.ownerDocument.defaultView.requestAnimationFrame(resolve));
    }
  });
  release();
  await cell(`${count}.5`).waitFor();
  const [last, frame] = [(await cell(`${count}.5`).boundingBox())!, (await grid.boundingBox())!];
  expect(Math.abs(last.y + last.height - frame.y - frame.height)).toBeLessThan(20);
  expect(await grid.getByRole('rowheader').last().innerText()).toBe(String(count + 1));
  expect(await grid.getByRole('row').count()).toBeLessThan(60);
  expect(requests).toBeLessThan(10);

  await grid.press('Control+Home');
  await cell('1.5').waitFor();
  await grid.press('Control+End');
  await grid.press('ArrowUp');
  await page.getByText(`B${count} ${count - 1}.5`).waitFor();
});

test('a wide table keeps few columns in the document, on a phone too', async () => {
  const line = (text: string) => Array.from({ length: 300 }, (_, at) => `${text}${at + 1}`).join();
  const user = await userWith('wide.csv', `${line('Name')}\n${line('a')}\n${line('b')}\n`, {
    viewport: { width: 375, height: 700 },
  });
  await user.click('Show the sheet');
  await user.cell('a1').click();
  await user.page.keyboard.press('Control+End');
  await user.cell('b300').waitFor();
  expect(await user.grid.getByRole('columnheader').count()).toBeLessThan(20);
  await user.checkAccessibility();
});

test('a reading is corrected beside the chat, and a suggested question follows it', async () => {
  const user = await userWith('trips.csv', TRIPS);
  const { page } = user;
  await user.cell('12.5%').waitFor();
  await user.sees('No model is connected yet');

  await page.getByText('Check and correct').click();
  await page.getByRole('checkbox', { name: 'Count row 4 as data' }).uncheck();
  await user.ask('total Fare');
  await user.sees('Apply or discard your changes to the sheet first.');
  await user.click('Apply changes');
  await user.sees('Version 2');
  await page.getByText('Rows', { exact: true }).click();
  await until(async () => (await user.grid.getByRole('rowheader').allInnerTexts()).join() === '2,3');
  await user.checkAccessibility();

  await user.click('What is the average Fare?');
  expect(await user.answers.innerText()).toContain('15.3');
  await user.click('Hide the sheet');
  await page.reload();
  await page.getByRole('button', { name: 'Show the sheet' }).waitFor();
});

test('the table that is picked is the one asked about, and outlasts a reload with the rest', async () => {
  const user = await userWith('sales.xlsx', readFileSync('samples/sales.xlsx'));
  const { page } = user;
  await user.upload('trips.csv', TRIPS);
  await page.keyboard.type('How many rows are there?');
  await page.getByRole('tab', { name: 'trips' }).click();
  await user.sees('Asking about trips');
  await page.getByRole('tab', { name: 'Budgets' }).click();

  await page.reload();
  await user.sees('Asking about Budgets');
  await user.questionBox.press('Enter');
  await user.answers.waitFor();
  const [question, answer] = await user.api.ok('GET', `/api${new URL(page.url()).pathname}/messages`);
  expect(question.metadata.file_ids).toHaveLength(2);
  expect(answer.metadata).toMatchObject({ answered: true, basis: { active_table: 'df_Budgets' } });
});

test('a pasted file is uploaded, pasted cells are not, and the next user sees none of it', async () => {
  const user = await visit(atrium);
  const { page } = user;
  await user.logIn();
  await user.questionBox.fill('My unsent words');
  const isTaken = (name: string, type: string, text = '') =>
    page.evaluate(`{
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([${JSON.stringify(TRIPS)}], '${name}', { type: '${type}' }));
      if ('${text}') clipboardData.setData('text/plain', '${text}');
      !document.activeElement.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    }`);
  expect(await isTaken('image.png', 'image/png', 'Alder 10')).toBe(false);
  expect(await isTaken('pasted.csv', 'text/csv')).toBe(true);
  await page.getByRole('button', { name: 'pasted.csv', exact: true }).waitFor();

  await page.context().clearCookies();
  await page.reload();
  await page.getByLabel('Username').fill((await atrium.newUser()).username);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.keyboard.press('Enter');
  await user.sees('No file at hand?');
  expect(await user.questionBox.inputValue()).toBe('');
});

test('among many files, one is found, asked about and deleted', async () => {
  const user = await visit(atrium);
  const { page } = user;
  for (const month of ['January', 'February', 'March', 'April', 'May', 'June'])
    await user.api.upload(`${month}.csv`, TRIPS);
  await page.goto('/files');
  await user.logIn();
  const items = page.getByRole('list', { name: 'Files' }).getByRole('listitem');

  await page.getByRole('searchbox', { name: 'Search files' }).fill('ma');
  await until(async () => (await items.count()) === 2);
  await user.checkAccessibility();
  await user.click('Delete May.csv');
  await user.click('Delete');
  await until(async () => (await items.count()) === 1);
  await page.getByRole('link', { name: 'Ask about March.csv' }).click();
  await user.sees('Try asking about March.csv');
});
