import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { BrowserContextOptions } from 'playwright-core';
import { Atrium } from '../support/atrium.js';
import { until } from '../support/fixtures.js';
import { useBrowser } from './visitor.js';

const MARCH =
  'Day,Payee,Cost\n01/03/2025,Alder,10\n02/03/2025,Test entry,900\n03/03/2025,Birch,20\n,Total,930\n';
const APRIL =
  'Day,Payee,Cost\n01/04/2025,Cedar,1\n02/04/2025,Elm,2\n03/04/2025,Test entry,500\n04/04/2025,Fir,4\n,Total,507\n';

const visit = useBrowser();
let atrium: Atrium;

beforeAll(async () => {
  atrium = await Atrium.start();
});
afterAll(() => atrium.stop());

async function userAtFilePage(content = MARCH, options: BrowserContextOptions = {}) {
  const user = await visit(atrium, options);
  const { id } = await user.api.upload('march.csv', content);
  await user.page.goto(`/files/${id}`);
  await user.logIn();
  const row = (number: number) => user.page.getByRole('checkbox', { name: `Count row ${number} as data` });
  return Object.assign(user, { row, file: () => user.api.ok('GET', `/api/files/${id}`) });
}

test('rows, a type and the date order are corrected, outlast a reload, and can be taken back', async () => {
  const user = await userAtFilePage();
  const { page } = user;
  await user.sees('Sum 930');
  expect(await user.row(5).isChecked()).toBe(false);

  await user.row(3).uncheck();
  await page.getByLabel('Date order of Day').selectOption('day_first');
  await user.click('Apply changes');
  await user.sees('Sum 30');
  await user.sees('2025-03-01 to 2025-03-03');

  await user.row(5).check();
  await user.click('Apply changes');
  await user.sees('Sum 960');
  await user.click('Undo');
  await user.sees('Sum 30');

  await page.reload();
  expect(await user.row(3).isChecked()).toBe(false);
  await page.getByLabel('Type of Cost').selectOption('text');
  await user.click('Apply changes');
  await user.sees('Version 5');
  expect((await user.file()).tables[0]).toMatchObject({ rows: 2, columns: [{}, {}, { type: 'text' }] });

  await user.click('Remove all corrections');
  await user.sees('Sum 930');
});

test('a range is dragged in the grid, and a refused one keeps what was typed', async () => {
  const user = await userAtFilePage();
  const { page } = user;
  const cell = (name: string) =>
    page.getByRole('region', { name: 'Your sheet' }).getByRole('cell', { name, exact: true });
  const range = page.getByLabel('Range with header');

  await cell('Payee').dragTo(cell('900'));
  expect(await range.inputValue()).toBe('B1:C3');
  await user.click('Apply changes');
  await user.sees('Sum 910');

  await range.fill('a90:c99');
  await user.click('Apply changes');
  await user.sees('Your changes were not applied');
  expect(await range.inputValue()).toBe('a90:c99');
  await user.click('Discard changes');
  expect([await range.inputValue(), (await user.file()).version]).toEqual(['B1:C3', 2]);
});

test('on a phone, in Chinese, the header and the encoding are corrected', async () => {
  const user = await userAtFilePage('Alder,Café\nBirch,Bar\n', {
    locale: 'zh-CN',
    viewport: { width: 375, height: 700 },
  });
  await user.page.getByLabel('表头行数').selectOption('没有表头');
  await user.page.getByLabel('文字编码').selectOption('windows-1252');
  await user.click('应用修改');
  await user.sees('2 行数据');
  await user.sees('CafÃ©');
  expect(await user.page.evaluate('document.documentElement.scrollWidth')).toBe(375);
});

test('changes that were not applied are not left behind in silence', async () => {
  const user = await userAtFilePage();
  const { page } = user;
  const question = page.getByRole('dialog', { name: 'Leave without your changes?' });
  const askLink = page.getByRole('link', { name: 'Ask about this file' });

  await user.row(3).uncheck();
  await askLink.click();
  await user.click('Cancel');
  expect(await user.row(3).isChecked()).toBe(false);
  await askLink.click();
  await question.getByRole('button', { name: 'Discard changes' }).click();

  await page.getByText('Check and correct').click();
  await user.row(3).uncheck();
  await user.click('Hide the sheet');
  await question.getByRole('button', { name: 'Discard changes' }).click();
  await user.ask('What is the total Cost?');
  expect(await user.answers.innerText()).toContain('930');
});

test("next month's upload is offered the correction, which counts once it is accepted", async () => {
  const user = await userAtFilePage();
  await user.row(3).uncheck();
  await user.click('Apply changes');
  await user.sees('Version 2');

  await user.page.getByRole('link', { name: 'New analysis' }).click();
  await user.upload('april.csv', APRIL);
  await user.sees('april.csv has the same layout as march.csv');
  await user.sees(/Rows to be left out: 4 .*Test entry/);
  await user.ask('What is the total Cost?');
  expect(await user.answers.locator('data').first().innerText()).toBe('507');

  await user.click('Apply these corrections');
  await user.sees('april.csv was read again');
  await user.ask('What is the total Cost?');
  expect(await user.answers.nth(1).locator('data').first().innerText()).toBe('7');
});

test('an upload shows how much has been sent and can be cancelled, and a question waits for it', async () => {
  const user = await visit(atrium);
  const { page } = user;
  await user.logIn();
  await user.questionBox.waitFor();
  const network = await page.context().newCDPSession(page);
  const limitUpload = (uploadThroughput: number) =>
    network.send('Network.emulateNetworkConditions', {
      offline: false,
      latency: 0,
      downloadThroughput: -1,
      uploadThroughput,
    });

  await limitUpload(50_000);
  const long = `Payee,Cost\n${'Alder,1\n'.repeat(500_000)}`;
  await user.offerFile('wrong.csv', long);
  await user.ask('What is the average Cost?');
  await user.click('Cancel the upload of wrong.csv');
  await page.getByText('Your question will be sent').waitFor({ state: 'hidden' });

  await user.offerFile('long.csv', long);
  const bar = page.getByRole('progressbar', { name: 'Uploading long.csv' });
  await until(async () => Number(await bar.getAttribute('aria-valuenow')) > 0);
  await user.ask('What is the total Cost?');
  await user.sees('Your question will be sent as soon as the file has been read');

  await limitUpload(-1);
  await page.getByRole('progressbar', { name: 'Reading long.csv' }).waitFor();
  expect(await user.answers.innerText()).toContain('500,000');
  expect(await user.api.ok('GET', '/api/files')).toMatchObject([{ name: 'long.csv' }]);
});
