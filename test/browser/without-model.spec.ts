import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium, PASSWORD } from '../support/atrium.js';
import { useBrowser } from './visitor.js';

const TRIPS = 'City,Fare\nAlder,10.50\nBirch,20.25\nAlder,36.00\n';

const visit = useBrowser();
let atrium: Atrium;

beforeAll(async () => {
  atrium = await Atrium.start();
});
afterAll(() => atrium.stop());

test('an uploaded file gets the right average, which outlasts a reload and an expired login', async () => {
  const user = await visit(atrium);
  const { page } = user;
  await user.logIn();
  await user.sees('No model');
  await user.upload('trips.csv', TRIPS);
  await user.ask('What is the average Fare?');

  await user.answers.getByText('22.25', { exact: true }).focus();
  expect(await page.getByRole('tooltip').innerText()).toMatch(/^Checked: result r1/);
  await user.click('Data and code');
  expect(await page.getByRole('region', { name: 'Result r1' }).innerText()).toContain('22.25');

  await page.reload();
  expect(await user.answers.innerText()).toContain('22.25');

  await user.questionBox.fill('What is the total Fare?');
  await page.context().clearCookies();
  await page.keyboard.press('Enter');
  await user.logIn();
  expect(await user.answers.innerText()).toContain('22.25');
  await user.ask('What is the total Fare?');
  expect(await user.answers.nth(1).innerText()).toContain('66.75');
});

test.each([
  { locale: 'en-GB', start: 'New analysis', department: 'Design' },
  { locale: 'zh-CN', start: '新建分析', department: '设计部' },
])('every sample question is answered in $locale, from one upload', async ({ locale, start, department }) => {
  const user = await visit(atrium, { locale });
  await user.logIn();
  const questions = user.page.getByRole('region').getByRole('group').getByRole('button');
  await questions.first().waitFor();

  const replies = [];
  for (const question of await questions.all()) {
    await question.click();
    await user.answers.waitFor();
    const [, answer] = await user.api.ok('GET', `/api${new URL(user.page.url()).pathname}/messages`);
    expect(answer.metadata.answered).toBe(true);
    expect(await user.answers.locator('data').count()).toBe(answer.metadata.figures.length);
    replies.push(await user.answers.innerText());
    await user.page.getByRole('link', { name: start }).click();
  }

  expect(replies).toHaveLength(8);
  expect(replies[3]).toContain(department);
  expect(await user.api.ok('GET', '/api/files')).toHaveLength(1);
});

test('a choice is asked in a form, which outlasts a reload and can be declined', async () => {
  const user = await visit(atrium, { viewport: { width: 375, height: 700 } });
  const { page } = user;
  await user.logIn();
  await user.upload('fees.csv', 'City,Fee (USD),Fee (EUR)\nAlder,10,7\nBirch,20,16\n');
  await user.ask('total fee');
  await user.sees('Which column do you mean by “fee”?');

  await page.reload();
  await page.getByRole('radio', { name: 'Fee (EUR)' }).check();
  await page.keyboard.press('Enter');
  expect(await user.answers.innerText()).toContain('23');

  await user.ask('average fee');
  await page
    .getByRole('form', { name: /Which column/ })
    .getByRole('button')
    .last()
    .click();
  await user.sees('The choices are: Fee (USD), Fee (EUR).');
});

test('a new question takes the place of an open form', async () => {
  const user = await visit(atrium);
  await user.logIn();
  await user.upload('fees.csv', 'City,Fee (USD),Fee (EUR)\nAlder,10,7\nBirch,20,16\n');
  await user.ask('total fee');
  await user.sees('Which column do you mean by “fee”?');
  await user.page.getByRole('button', { name: 'Send' }).waitFor();
  await user.ask('total Fee (EUR)');
  expect(await user.answers.innerText()).toContain('23');
  expect(await user.page.getByRole('radio', { name: 'Fee' }).count()).toBe(0);
});

test('a question beyond the rules is followed by some that they answer, a click away', async () => {
  const user = await visit(atrium);
  await user.logIn();
  await user.upload('fees.csv', 'City,Fee\nAlder,10\nBirch,20\nAlder,5\n');
  await user.ask('Write the board a letter');
  await user.sees('I did not understand');
  await user.page
    .getByRole('region', { name: 'Try asking about fees.csv' })
    .getByRole('button')
    .first()
    .click();
  await user.answers.nth(1).locator('data').first().waitFor();
});

test('a chart comes before its numbers, with a toolbar in the language of the portal', async () => {
  const user = await visit(atrium, { locale: 'zh-CN' });
  const { api, page } = user;
  const { id } = await api.upload('销售.csv', '区域,销售额\n华东,10\n华南,20\n');
  const { session_id, task_id } = await api.ask('各区域销售额柱状图', { file_ids: [id] });
  await page.goto(`/sessions/${session_id}`);
  await user.logIn();
  await page.getByRole('button', { name: '下载 PNG 图片' }).waitFor();
  expect(await user.answers.locator('figure, table').first().innerText()).toContain('各区域的销售额合计');
  const report = await api.ok('GET', `/api/task/${task_id}/report`);
  expect(report.match(/<(figure|table)/)[1]).toBe('figure');
});

test('a refused upload says why, and a dropped file is taken after it', async () => {
  const user = await visit(atrium);
  const { page } = user;
  await user.logIn();
  const [refusal] = await Promise.all([
    page.waitForResponse('/api/files/upload'),
    user.offerFile('empty.csv', ''),
  ]);
  await user.sees('empty.csv was not uploaded');
  await user.sees((await refusal.json()).error.message);

  const dataTransfer = await page.evaluateHandle(`{
    const transfer = new DataTransfer();
    transfer.items.add(new File([${JSON.stringify(TRIPS)}], '行程.csv'));
    transfer;
  }`);
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await page.getByText('Check and correct').click();
  expect(await page.getByRole('list', { name: 'Columns' }).innerText()).toMatch(/Fare\s+Sum 66.75/);
});

test('the Enter that ends a Chinese composition does not send', async () => {
  const user = await visit(atrium);
  await user.logIn();
  await user.upload('trips.csv', TRIPS);
  await user.questionBox.fill('total');
  await user.questionBox.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await user.questionBox.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await user.ask('total Fare');

  await user.answers.waitFor();
  expect(await user.api.ok('GET', '/api/sessions')).toMatchObject([{ title: 'total Fare' }]);
});

test('on a phone, a conversation and its file can be deleted', async () => {
  const user = await visit(atrium, { viewport: { width: 375, height: 700 }, hasTouch: true });
  const { page } = user;
  const file = await user.api.upload('trips.csv', TRIPS);
  await user.api.ask('total Fare', { file_ids: [file.id] });
  await user.logIn();

  await user.click('Open the menu');
  await user.click('Delete total Fare');
  await user.click('Delete');
  await user.sees('Your conversations will appear here.');
  await page.getByRole('link', { name: 'Files' }).click();
  await page.getByRole('link', { name: /^trips.csv/ }).click();
  await user.click('Delete');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await user.sees('You have not uploaded a file yet.');
});

test('a user changes their password and language, and logs out', async () => {
  const user = await visit(atrium);
  const { page } = user;
  await user.logIn();
  await page.getByRole('link', { name: 'Settings' }).click();
  await user.click('Change password');
  await page.getByLabel('Current password').fill(PASSWORD);
  await page.getByLabel('New password', { exact: true }).fill('another-made-up-one');
  await page.getByLabel('Repeat the new password').fill('another-made-up-one');
  await page.keyboard.press('Enter');
  await user.sees('Your password has been changed.');
  await page.keyboard.press('Escape');

  await user.click(user.api.username);
  await page.getByRole('menuitem', { name: '中文' }).click();
  await page.reload();
  await user.click(user.api.username);
  await page.getByRole('menuitem', { name: '退出登录' }).click();
  await user.logIn();
  expect(await page.getByRole('alert').innerText()).toContain('密码');
  await user.logIn('another-made-up-one');
  await user.sees('新建分析');
});
