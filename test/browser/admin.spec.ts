import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { BrowserContextOptions } from 'playwright-core';
import { PASSWORD } from '../support/atrium.js';
import { CompanyProvider } from '../support/company-provider.js';
import { done, heldBack } from '../support/fixtures.js';
import { create, general } from '../support/requisitions.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { startWithTenant, type Tenant } from '../support/tenant.js';
import { useBrowser } from './visitor.js';

const visit = useBrowser();
let model: ScriptedModel;
let company: CompanyProvider;
let tenant: Tenant;

beforeAll(async () => {
  [model, company] = await Promise.all([ScriptedModel.start(), CompanyProvider.start()]);
  tenant = await startWithTenant({
    ...model.env('internal'),
    ...model.env('external'),
    ...company.environment,
    SANDBOX_PYTHON: '/no/such/python',
  });
  company.admit(tenant.atrium.url);
});
afterAll(() => Promise.all([tenant.stop(), model.stop(), company.stop()]));

async function adminAt(path: string, options: BrowserContextOptions = {}) {
  const admin = await visit(tenant.atrium, options);
  const { page, api } = admin;
  await (await tenant.atrium.admin()).ok('PUT', `/api/admin/users/${api.id}`, { is_admin: true });
  await page.goto(path);
  await admin.logIn();
  return {
    admin,
    page,
    open: (name: string) => page.getByRole('main').getByRole('link', { name, exact: true }).click(),
    card: (name: string) => page.getByRole('region', { name, exact: true }),
    confirm: (name: string) => page.getByRole('dialog').getByRole('button', { name, exact: true }).click(),
  };
}

test('an admin adds a user, links, permits, resets and disables them', async () => {
  const { admin, page, open, card, confirm } = await adminAt('/admin');
  await admin.click('Add user');
  await page.getByLabel('Username').fill('sample1');
  await page.getByLabel('Name', { exact: true }).fill('<b>Sample</b>');
  await page.getByLabel('Password', { exact: true }).fill('first-password');
  await admin.checkAccessibility();
  await confirm('Add user');

  const link = page.getByLabel('Employee id, staff code');
  await link.fill('nobody');
  await link.press('Enter');
  await admin.sees('no employee has this id');
  await link.fill('lisi@example.com');
  await link.press('Enter');
  await admin.sees('Linked to 李四');
  tenant.simulator.down = true;
  await link.press('Enter');
  await admin
    .sees('The link is saved, but could not be checked')
    .finally(() => (tenant.simulator.down = false));

  await page.getByRole('switch', { name: /Code in the context roots/ }).press('Space');
  await page.getByRole('switch', { name: /Code in the context roots/, checked: true }).waitFor();
  await card('Name and role').getByLabel('Name', { exact: true }).fill('<b>Sample One</b>');
  await admin.click('Save');
  await admin.sees(/^Saved$/);
  await admin.checkAccessibility();

  await admin.click('Reset password');
  await page.getByLabel('New password').fill(PASSWORD);
  await confirm('Reset password');
  await admin.sees('The password is set');
  const user = await tenant.atrium.login('sample1');
  await page.keyboard.press('Escape');
  await open('Users');
  await page.getByLabel('Find a user').fill('LISI@');
  await page.getByRole('row', { name: /sample1 lisi@example.com Online/ }).waitFor();
  expect(await page.getByRole('row').count()).toBe(2);
  await admin.checkAccessibility();

  await open('<b>Sample One</b>');
  await admin.click('Disable');
  await confirm('Disable');
  await admin.sees('Cannot sign in while disabled');
  expect((await user.call('GET', '/api/me')).status).toBe(403);
  await admin.click('Enable');
  await admin.sees('Signs in with a password.');
});

test('on a phone, in Chinese and in the dark, an admin sees to the models, usage, templates and integrations', async () => {
  const options = {
    locale: 'zh-CN',
    colorScheme: 'dark',
    timezoneId: 'Asia/Shanghai',
    viewport: { width: 390, height: 800 },
  } as const;
  const { admin, page, open, card } = await adminAt('/admin/models', options);
  model.script('OK', (_, response) => void response.writeHead(401).end(), done('Hello.'));
  await card('公司内部模型').getByRole('button', { name: '测试连接' }).click();
  await admin.sees(/已应答，用时 [\d,]+ 毫秒/);
  await card('外部模型').getByRole('button', { name: '测试连接' }).click();
  await admin.sees('请检查 LLM_EXTERNAL_API_KEY');
  await page.getByRole('radio', { name: '外部模型' }).click();
  await page.locator('header').getByText('外部模型').waitFor();
  await page.getByLabel('数据分析', { exact: true }).selectOption('internal');
  await page.locator('header').getByText('内部模型').waitFor();
  await admin.checkAccessibility();

  // The scripted model reports 100 tokens in, and one out for every seven characters.
  await admin.api.ask('Hello');
  await open('用量');
  await card('按用户').getByRole('button', { name: admin.api.username }).waitFor();
  await admin.checkAccessibility();
  await card('按用户').getByRole('button', { name: admin.api.username }).click();
  await page.reload();
  await card('按日期').getByRole('row', { name: '合计 1 0 0 0 3 200 4', exact: true }).waitFor();
  await admin.sees('Asia/Shanghai');

  await admin.api.ok('GET', '/api/admin/expense/template-changes');
  tenant.simulator.editTemplate('tplGeneral', { remove: ['description'] });
  await page.goto('/expenses/admin');
  await admin.sees('删除：描述');
  await admin.checkAccessibility();

  const slow = heldBack('OK');
  model.script(slow.reply);
  await open('集成');
  await card('Python 沙箱').getByText('npm run setup:python').waitFor();
  await card('易快报').getByText('项检查通过').waitFor();
  await card('校园门户').getByText('未设置 BIP_BASE_URL').waitFor();
  await card('模型').getByText('正在检查').waitFor();
  slow.release();
  await card('模型').getByText('正常', { exact: true }).waitFor();
  await admin.checkAccessibility();
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
});

test('a user of the company is refused, and an admin detaches their account', async () => {
  company.people.set('leaver', { name: 'Sample Two' });
  const user = await visit(tenant.atrium);
  await user.page.route(`${company.issuer}/**`, (route) => route.continue());
  await user.page.goto('/admin/usage');
  await user.click('Company sign-in');
  await user.page.getByLabel('Person', { exact: true }).fill('leaver');
  await user.page.keyboard.press('Enter');
  await user.sees('Only admins can open this page.');

  const { admin, open, confirm } = await adminAt('/admin/users');
  await open('Sample Two');
  await admin.click('Detach company account');
  await confirm('Detach company account');
  await admin.sees('Cannot sign in until you set a password.');
  expect((await user.page.request.get('/api/me')).status()).toBe(401);
});

test.each([
  ['en-GB', 'Audit log', 'Show older entries', 'Outcome', 'Failed', 'Not logged in', 'Password login admin'],
  ['zh-CN', '审计日志', '显示更早的记录', '结果', '失败', '未登录', '密码登录 admin'],
])(
  'an admin pages and filters the audit log in %s',
  async (locale, title, older, outcome, failed, nobody, login) => {
    const api = await tenant.atrium.admin();
    for (let count = 0; count < 50; count++)
      await api.ok('PUT', '/api/admin/users/1', { display_name: `<i>Sample ${count}</i>` });
    await create(await tenant.newEmployee(), general('审计'), { submit: true });
    await tenant.atrium.anonymous().call('POST', '/api/login', { username: 'admin', password: 'wrong' });

    const { admin, page, open } = await adminAt('/admin', { locale });
    await open(title);
    await page.getByText('display_name: <i>Sample 49</i>').first().waitFor();
    const rows = page.getByRole('row');
    expect(await rows.count()).toBe(51);
    await admin.checkAccessibility();

    await admin.click(older);
    await rows.nth(51).waitFor();
    await page.goto('/admin/audit?username=admin&kind=login');
    await page.getByLabel(outcome, { exact: true }).selectOption({ label: failed });
    await rows
      .nth(1)
      .filter({ hasText: nobody })
      .filter({ hasText: login })
      .filter({ hasText: failed })
      .waitFor();
    await rows.filter({ hasNotText: failed }).nth(1).waitFor({ state: 'detached' });
  },
);
