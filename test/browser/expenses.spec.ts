import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { Atrium, PASSWORD } from '../support/atrium.js';
import { STAFF, startWithTenant, type Tenant } from '../support/tenant.js';
import { useBrowser } from './visitor.js';

const SENTENCE = '后天去合肥见供应商，预算六千八，记在采购部';
const CHINESE = { locale: 'zh-CN' };

const visit = useBrowser();
let tenant: Tenant;

beforeAll(async () => {
  tenant = await startWithTenant();
});
afterAll(() => tenant.stop());

async function employeeAt(path: string, options: BrowserContextOptions = {}, staff: string = STAFF.employee) {
  const user = await visit(tenant.atrium, options);
  const admin = await tenant.atrium.admin();
  await admin.ok('PUT', `/api/admin/users/${user.api.id}`, { ekuaibao_staff: staff });
  await user.page.goto(path);
  await user.logIn();
  const before = tenant.simulator.documents.length;
  return { user, page: user.page, made: () => tenant.simulator.documents.slice(before) };
}

const sentenceBox = (page: Page) => page.getByRole('textbox', { name: /^(What you need|申请内容)$/ });

async function write(page: Page, sentence: string) {
  await sentenceBox(page).fill(sentence);
  await sentenceBox(page).press('Enter');
}

/** Waits until the card or the document shows this beside the label. */
const shows = (page: Page, label: string, text: string | RegExp) =>
  page.locator(`dt:text-is("${label}") + dd`).filter({ hasText: text }).waitFor();

test('one sentence becomes one submitted document, despite double clicks and a reload', async () => {
  const { user, page, made } = await employeeAt('/expenses', CHINESE);
  await sentenceBox(page).fill(SENTENCE);
  await page.reload();
  await page.getByRole('button', { name: '生成申请单' }).dblclick();

  await shows(page, '申请金额', /6800\.00.*六千八/);
  await page.reload();
  await shows(page, '费用部门', '采购部');
  await shows(page, '申请日期', '默认');
  await user.sees('尚未写入易快报');
  expect(await user.api.ok('GET', '/api/forms')).toHaveLength(1);
  expect(made()).toEqual([]);

  await page.getByRole('button', { name: '提交审批' }).dblclick();
  await user.sees('当前处理人：王五');
  expect(made()).toMatchObject([{ state: 'approving', form: { requisitionMoney: { standard: '6800.00' } } }]);

  await page.getByRole('link', { name: '我的单据' }).click();
  await page.getByRole('link', { name: made()[0]!.code }).click();
  await shows(page, '目的地', '合肥');
});

test('a request whose reply was lost leads to the same task when it is sent again', async () => {
  const { user, page } = await employeeAt('/expenses');
  await page.route(
    '**/requisitions/stream',
    async (route) => {
      await route.fetch();
      await route.fulfill({ status: 408, body: '' });
    },
    { times: 1 },
  );
  await write(page, SENTENCE);
  await user.sees('error 408');
  await user.click('Prepare');
  await shows(page, '申请金额', '6800.00');
  expect(await user.api.ok('GET', '/api/forms')).toHaveLength(1);
});

test('what is missing or in doubt is asked in one form, and the answer is learned until it is deleted', async () => {
  const { user, page, made } = await employeeAt('/expenses', { viewport: { width: 375, height: 700 } });
  await write(page, '后天去合肥出差，星河项目');
  await user.click('Continue');
  await user.sees('An answer is required');
  await page.getByLabel('申请金额').fill('两千五');
  await page.getByLabel('None of these').check();
  await page.getByLabel('in your own words').fill('北极星');
  await page.getByLabel('星河二期').check();
  await user.click('Continue');

  await shows(page, '项目', '星河二期');
  await shows(page, '申请金额', '2500.00');
  await user.click('Save as draft');
  await user.sees('is saved as a draft');
  expect(made()).toHaveLength(1);

  await page.getByRole('link', { name: 'Learned words' }).click();
  await user.sees(/means 星河二期/);
  await user.click(/^Delete 星河/);
  await user.click('Delete');
  await user.sees('Nothing has been learned yet.');
});

test('a correction by field or by sentence leads to a new card, and giving up writes nothing', async () => {
  const { user, page, made } = await employeeAt('/expenses');
  await write(page, SENTENCE);
  await user.click('Change 申请金额');
  await page.keyboard.type('7200');
  await page.getByRole('form').getByRole('textbox').last().fill('改成周五');
  await page.context().clearCookies();
  await page.reload();
  await user.logIn();
  await user.sees('You will get a new card');
  expect(await page.getByRole('textbox', { name: '申请金额' }).inputValue()).toBe('7200');
  expect(await page.getByRole('form').getByRole('textbox').last().inputValue()).toBe('改成周五');
  expect(await page.getByRole('button', { name: /Submit|Save/ }).count()).toBe(0);
  await user.click('Undo changes');
  await shows(page, '申请金额', '6800.00');

  await user.click('Change 申请金额');
  await page.keyboard.type('7200');
  await page.getByRole('button', { name: 'Update the card' }).dblclick();
  await shows(page, '申请金额', '7200.00');

  await page.getByLabel('Or say what to change').fill('改记在研发部');
  await page.keyboard.press('Enter');
  await shows(page, '费用部门', '研发部');
  await shows(page, '申请金额', '7200.00');

  await user.click('Give up');
  await page.getByRole('link', { name: 'Back to my sentence' }).click();
  expect(await sentenceBox(page).inputValue()).toBe(SENTENCE);
  expect(made()).toEqual([]);
});

test('a card that waits becomes a draft, which opens in Ekuaibao and is submitted later to a chosen approver', async () => {
  const { user, page, made } = await employeeAt('/expenses');
  await user.api.ok('POST', '/api/expense/requisitions', {
    template: '业务招待申请',
    user_input: '招待客户，1500元',
  });
  await sentenceBox(page).waitFor();
  await page.goto('/forms');
  await page.getByRole('link', { name: '业务招待申请' }).click();
  await user.click('Save as draft');
  await user.sees('No approver has seen it');
  expect(made()).toMatchObject([{ state: 'draft' }]);
  const { code } = made()[0]!;

  const [tab] = await Promise.all([page.context().waitForEvent('page'), user.click('Open in Ekuaibao')]);
  await tab.getByRole('heading', { name: code }).waitFor();
  await tab.close();

  await page.getByRole('link', { name: 'My documents' }).click();
  await page.getByLabel('Document number').fill(code);
  await user.click('Find');
  await user.sees('This is a draft. No approver has seen it.');
  await user.click('Submit for approval');
  await page.getByLabel('周八').check();
  await user.click('Submit for approval');
  await user.sees('Now with 周八');
  expect(made()).toMatchObject([{ state: 'approving' }]);
});

test('a chosen template shows its fields and takes an attachment, and the documents go to the analyst', async () => {
  const { user, page } = await employeeAt('/expenses', {}, STAFF.colleague);
  await page.getByRole('combobox', { name: 'Template' }).selectOption('采购申请');
  await user.click('See the fields');
  await shows(page, '费用明细', 'Required');
  await user.click('Close');

  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), user.click('Attach')]);
  await chooser.setFiles({ name: '报价单.txt', mimeType: 'text/plain', buffer: Buffer.from('made up') });
  await page.getByRole('button', { name: 'Remove 报价单.txt' }).waitFor();
  await write(page, '办公用品300元');
  await shows(page, '附件', '报价单.txt');
  await user.click('Save as draft');
  await user.sees('is saved as a draft');
  expect(tenant.simulator.company.attachments).toMatchObject([{ fileName: '报价单.txt' }]);

  await page.getByRole('link', { name: 'My documents' }).click();
  await user.click('Save for analysis');
  await user.questionBox.waitFor();
  expect(await user.api.ok('GET', '/api/files')).toMatchObject([{ internal_only: true, rows: 1 }]);
});

test('documents come in pages, one that was sent back says why, and another’s is not found', async () => {
  const { user, page, made } = await employeeAt('/expenses', {}, STAFF.director);
  for (let count = 1; count <= 21; count++) {
    const request = { template: '通用申请', fields: { 标题: `第${count}张`, 申请金额: '100' } };
    const { task_id, form } = await user.api.ok('POST', '/api/expense/requisitions', request);
    const reply = { form_id: form.id, action: 'accept', values: { submit: count === 1 } };
    await user.api.ok('POST', `/api/task/${task_id}/input`, reply);
  }
  const { code } = made()[0]!;
  tenant.simulator.reject(code, '请补充事由');

  await page.getByRole('link', { name: 'My documents' }).click();
  await user.sees('21 documents');
  await user.click('Page 2');
  await page.getByRole('link', { name: '第1张' }).click();
  await user.sees('Reason for rejection: 请补充事由');

  const other = await employeeAt(`/expenses/documents/${code}`);
  await other.page.getByRole('alert').filter({ hasText: 'The document' }).waitFor();
});

test('an outcome that stays unknown leads to the documents, and not back to the sentence', async () => {
  const { user, page, made } = await employeeAt('/expenses');
  const { task_id, form } = await user.api.ok('POST', '/api/expense/requisitions', { user_input: SENTENCE });
  const input = `/api/task/${task_id}/input`;
  tenant.simulator.fail('create', 'drop-after');
  tenant.simulator.fail('byOuterCode', 'drop-before', 1000);
  const retry = await user.api.ok('POST', input, { form_id: form.id, action: 'accept' });
  await user.api.call('POST', input, { form_id: retry.form.id, action: 'decline' });
  tenant.simulator.recover();

  await sentenceBox(page).waitFor();
  await page.goto(`/expenses/tasks/${task_id}`);
  await user.sees('it is not known whether');
  await page.locator('[aria-live]').getByRole('link', { name: 'My documents' }).click();
  await page.getByRole('link', { name: made()[0]!.code }).waitFor();
});

test('a template that only Ekuaibao can fill leads there', async () => {
  const { user, page } = await employeeAt('/expenses');
  await write(page, '分摊申请，500元');
  await user.sees('费用分摊');
  const [tab] = await Promise.all([page.context().waitForEvent('page'), user.click('Finish in Ekuaibao')]);
  await tab.getByRole('heading', { name: '新建单据' }).waitFor();
});

test('an unlinked user is told so, until an admin links them', async () => {
  const user = await visit(tenant.atrium);
  await user.page.goto('/expenses');
  await user.logIn();
  await user.sees('Your account is not linked to an employee');
  expect(await user.page.getByRole('link', { name: 'Admin' }).count()).toBe(0);

  const admin = await visit(tenant.atrium);
  await admin.page.request.post('/api/login', { data: { username: 'admin', password: PASSWORD } });
  await admin.page.goto('/expenses');
  await admin.page.getByRole('link', { name: 'Link users to employees' }).click();
  await admin.page.getByLabel('Find a user').fill(user.api.username);
  await admin.page.getByRole('link', { name: user.api.username, exact: true }).click();
  await admin.page.getByLabel('Employee id, staff code').fill('lisi@example.com');
  await admin.page.keyboard.press('Enter');
  await admin.sees('Linked to 李四');

  await user.page.reload();
  await user.sees('filed in Ekuaibao as 李四');
});

test('with no settings, the page says how to connect', async () => {
  const atrium = await Atrium.start();
  try {
    const user = await visit(atrium);
    await user.page.goto('/expenses');
    await user.logIn();
    await user.sees('Ekuaibao is not connected yet');
    await user.sees('EKUAIBAO_BASE_URL');
  } finally {
    await atrium.stop();
  }
});

test('the demo is labelled as simulated', async () => {
  const demo = await Atrium.start({}, 'demo');
  try {
    const user = await visit(demo);
    await user.page.goto('/expenses');
    await user.logIn();
    await user.sees('Simulated Ekuaibao');
  } finally {
    await demo.stop();
  }
});
