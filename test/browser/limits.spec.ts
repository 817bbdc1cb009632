import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { done, ORDERS_CSV } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { useBrowser } from './visitor.js';

const visit = useBrowser();
let model: ScriptedModel;
let atrium: Atrium;

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start({
    ...model.env('internal'),
    USER_STORAGE_MB: '1',
    USER_DAILY_TOKENS: '100',
    USER_RUNNING_TASKS: 'off',
  });
});
afterAll(() => Promise.all([atrium.stop(), model.stop()]));

test('a refusal says why and keeps the question, and the settings show the use against each limit', async () => {
  const user = await visit(atrium);
  model.script(done('Hello.'));
  await user.api.ask('Hello');
  await user.logIn();
  await user.upload('orders.csv', ORDERS_CSV);

  await user.offerFile('large.csv', ORDERS_CSV.repeat(20_000));
  await user.sees(/you use 0\.01 MB of your 1 MB/);
  await user.questionBox.fill('Why is East ahead?');
  await user.page.keyboard.press('Enter');
  await user.sees(/your daily limit is 100/);
  expect(await user.questionBox.inputValue()).toBe('Why is East ahead?');

  await user.page.getByRole('link', { name: 'Settings' }).click();
  for (const text of ['0.01 MB of 1 MB', '0, with no limit', /^10\d of 100$/]) await user.sees(text);
  await user.page.getByText('Model tokens today').scrollIntoViewIfNeeded();
  await user.checkAccessibility();
});

test('in Chinese too', async () => {
  const user = await visit(atrium, { locale: 'zh-CN' });
  model.script(done('你好。'));
  await user.api.ask('你好');
  await user.logIn();
  const [chooser] = await Promise.all([user.page.waitForEvent('filechooser'), user.click('上传')]);
  await chooser.setFiles({ name: 'orders.csv', mimeType: 'text/csv', buffer: Buffer.from(ORDERS_CSV) });
  await user.page.getByRole('button', { name: 'orders.csv', exact: true }).waitFor();

  await user.page.getByRole('textbox', { name: '你的问题' }).fill('为什么？');
  await user.page.keyboard.press('Enter');
  await user.sees(/每日上限为 100/);
  await user.page.getByRole('link', { name: '设置' }).click();
  for (const text of ['0.01 MB / 1 MB', '0（不限）', /^10\d \/ 100$/]) await user.sees(text);
});
