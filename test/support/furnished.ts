import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Atrium, PASSWORD } from './atrium.js';
import { type Client, uploadForm } from './client.js';
import { NovaSimulator } from './college.js';
import { code, done, ORDERS_CSV, workbook } from './fixtures.js';
import { McpClient, tokenOf } from './mcp.js';
import { OAuthApp } from './oauth.js';
import { begin, create, general, reply } from './requisitions.js';
import { ScriptedModel } from './scripted-model.js';
import { EkuaibaoSimulator, linkedUser } from './tenant.js';

const BUDGET = { 预算: [['示例公司预算表'], ['部门', '预算'], ['甲', 10], ['乙', 25.5], ['丙', 7]] };

/** The model and both simulators, which outlive any one installation. */
export async function startOutside() {
  const [model, ekuaibao, nova] = await Promise.all([
    ScriptedModel.start(),
    EkuaibaoSimulator.start(),
    NovaSimulator.start(),
  ]);
  return {
    model,
    ekuaibao,
    nova,
    env: { ...model.env('internal'), ...ekuaibao.environment, ...nova.environment },
    stop: () => Promise.all([model.stop(), ekuaibao.stop(), nova.stop()]),
  };
}

export type Outside = Awaited<ReturnType<typeof startOutside>>;

/** Uses a server as people would, with made-up content, until each of its tables has rows. */
export async function furnish(atrium: Atrium, outside: Outside) {
  const user = await linkedUser(atrium);
  const analyst = await useAnalyst(user, outside);
  const expenses = await useExpenses(atrium, user, outside);
  await user.ok('POST', '/api/bip/session', { cookie: outside.nova.login() });
  const college = await user.ok('POST', '/assistant/ask', {
    user_question: 'How many students are in Civil Engineering?',
  });
  await useTheRest(atrium, user);

  return {
    user,
    token: await tokenOf(user),
    ...analyst,
    ...expenses,
    /** What the user can read of it. */
    paths: [
      ...analyst.paths,
      `/api/sessions/${college.session_id}/messages`,
      `/api/task/${expenses.madeTaskId}/status`,
      ...['sessions', 'files', 'memory', 'saved-analyses', 'forms'].map((list) => `/api/${list}`),
    ],
  };
}

export async function whatIsSeen(user: Client, paths: string[]) {
  const seen: Record<string, unknown> = {};
  for (const path of paths) seen[path] = await user.ok('GET', path);
  return seen;
}

async function useAnalyst(user: Client, { model }: Outside) {
  const budget = await user.upload('预算.xlsx', workbook(BUDGET));
  await user.ok('PUT', `/api/files/${budget.id}/reading`, {
    tables: [{ sheet: '预算', range: 'A2:B5', leave_out_rows: [5] }],
  });
  model.script(code('SELECT sum(预算) AS 合计 FROM df'), done('合计 35.5。'));
  const { task_id, session_id } = await user.ask('预算一共多少？🧾', { file_ids: [budget.id] });
  const saved = await user.ok('POST', '/api/saved-analyses', { task_id, name: '预算合计' });

  const orders = await user.upload('orders.csv', ORDERS_CSV, { internal_only: 'true' });
  await user.ok('DELETE', `/api/files/${orders.id}`);
  await user.ok('POST', '/api/memory', { content: 'Made up: the year starts in "April".\nC:\\notes' });
  const forgotten = await user.ok('POST', '/api/memory', { content: 'Soon deleted' });
  await user.ok('DELETE', `/api/memory/${forgotten.id}`);

  return {
    fileId: budget.id as number,
    savedId: saved.id as number,
    deletedMemoryId: forgotten.id as number,
    paths: [
      `/api/files/${budget.id}`,
      `/api/saved-analyses/${saved.id}`,
      `/api/sessions/${session_id}/messages`,
      ...['status', 'figures/0', 'results/r1?format=csv'].map((part) => `/api/task/${task_id}/${part}`),
    ],
  };
}

async function useExpenses(atrium: Atrium, user: Client, { model, ekuaibao }: Outside) {
  model.script('{}');
  const question = await begin(user, { user_input: '明天去合肥出差，3000元，星河项目' });
  const { options } = question.form.fields.find(({ name }) => name === '项目');
  await reply(user, await reply(user, question, { 项目: options[0].value }));
  const made = await create(user.with({ 'idempotency-key': 'made-up' }), general('示例申请'));

  const admin = await atrium.admin();
  await admin.ok('GET', '/api/admin/expense/template-changes');
  ekuaibao.editTemplate('tplTrip', {
    add: [{ name: 'u_客户', label: '客户', type: 'text', optional: true }],
  });
  await admin.ok('GET', '/api/admin/expense/template-changes');

  return { madeTaskId: made.task_id as string, openForm: await beginWithAttachment(user, '买纸') };
}

export async function beginWithAttachment(user: Client, title: string) {
  const { id } = await user.ok(
    'POST',
    '/api/expense/attachments',
    uploadForm('报价单.txt', 'A made-up quote'),
  );
  return begin(user, {
    template: '采购申请',
    fields: { 标题: title, 费用明细: [{ type: '办公用品', 金额: '80.10' }] },
    attachment_ids: [id],
  });
}

async function useTheRest(atrium: Atrium, user: Client & { id: number }) {
  writeFileSync(join(atrium.dataDir, 'mcp-servers.json'), '{ "mcpServers": {} }\n');
  await atrium.anonymous().call('POST', '/api/login', { username: 'nobody', password: PASSWORD });
  await (await OAuthApp.register(atrium.url)).signIn(user);
  const admin = await atrium.admin();
  await admin.ok('PUT', `/api/admin/users/${user.id}/context-permissions`, { grants: { code: true } });

  const mcp = await McpClient.of(user, '2025-11-25');
  const { contextId } = await mcp.ok('get_context', { contextTypes: ['conversation'] });
  const value = { role: 'user', content: '画一张饼图' };
  await mcp.ok('update_context', {
    contextId,
    updates: [{ operation: 'add', path: '/conversation/messages/-', value }],
  });
  await mcp.sdk.notification({ method: 'notifications/cancelled', params: { requestId: 999 } });
  await mcp.close();
}
