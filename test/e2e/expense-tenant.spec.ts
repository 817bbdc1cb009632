import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium, runCommand } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { McpClient } from '../support/mcp.js';
import { STAFF, startWithTenant, type Tenant } from '../support/tenant.js';

const CHANGES = '/api/admin/expense/template-changes';

let tenant: Tenant;
let user: Client;

beforeAll(async () => {
  tenant = await startWithTenant();
  user = await tenant.newEmployee();
});
afterAll(() => tenant.stop());

const namesFor = async (client: Client): Promise<string[]> =>
  (await client.ok('GET', '/api/expense/templates')).templates.map(({ name }: any) => name);
const fieldsOf = (template: string) => user.call('GET', `/api/expense/template-fields?template=${template}`);

describe('a link', () => {
  test.each(['E1001', 'ZhangSan@example.com', '+86 100 0000 0001'])(
    'by %s finds the employee',
    async (link) => {
      const linked = await tenant.newEmployee(link);
      expect(await linked.ok('GET', '/api/expense/connection')).toEqual({
        state: 'ready',
        employee: '张三',
        simulated: false,
      });
    },
  );

  test.each([
    ['', 'not linked'],
    ['E9999', 'does not know'],
    ['E1007', 'has left'],
    [STAFF.notActivated, 'not been activated'],
    ['10000000002', 'more than one'],
  ])('"%s" is told: %s', async (link, words) => {
    tenant.simulator.company.staff.at(-1)!.code = '10000000002';
    const linked = await tenant.newEmployee(link);
    const message = expect.stringContaining(words);
    expect(await linked.ok('GET', '/api/expense/connection')).toMatchObject({ state: 'not_linked', message });
    expect(await linked.call('GET', '/api/expense/templates')).toMatchObject({
      status: 409,
      body: { error: { message } },
    });
  });
});

test('lists the templates that are active, published and visible', async () => {
  const open = ['出差申请', '采购申请', '通用申请', '业务招待申请', '培训申请', '分摊申请'];
  expect(await namesFor(user)).toEqual(open);
  expect(await namesFor(await tenant.newEmployee(STAFF.marketer))).toEqual([...open, '市场活动申请']);
  expect((await fieldsOf('tplMarketing')).status).toBe(404);
  expect((await fieldsOf('申请')).status).toBe(400);
});

test('describes fields over REST and MCP, with no call once the caches are warm', async () => {
  const { body } = await fieldsOf('采购');
  const calls = tenant.simulator.calls.length;
  const mcp = await McpClient.of(user, '2026-07-28');
  expect(await mcp.ok('get_template_fields', { template: 'tplBuy' })).toEqual(body);
  await mcp.sdk.close();
  expect(tenant.simulator.calls).toHaveLength(calls);

  expect(body.fields.map(({ type }: any) => type).join(' ')).toBe(
    'text date money department lines payee number switch archive enum object attachments text',
  );
  expect(body.fields[0]).toMatchObject({ name: 'title', label: '标题', required: true, max_length: 14 });
  expect(body.fields[4].description).toContain('住宿 (金额, 消费事由, 住宿日期)');
  expect(body.fields[4].description).not.toContain('寻呼费');
  expect(body.fields[8].description).toContain('several');
  expect(JSON.stringify((await fieldsOf('tplTrip')).body)).toContain('飞机 (出发地, 目的地, 行程日期');
});

test('records a change once, though two servers notice it', async () => {
  const admin = await tenant.atrium.admin();
  expect(await admin.ok('GET', CHANGES)).toEqual([]);
  const second = await Atrium.start({ ...tenant.atrium.env, PORT: '0', EKUAIBAO_CACHE_S: '1' });
  try {
    tenant.simulator.editTemplate('tplTrip');
    tenant.simulator.editTemplate('tplGeneral', {
      add: [{ name: 'u_客户', label: '客户', type: 'text', optional: true }],
      remove: ['description'],
      alter: { title: { maxLength: 20 } },
    });
    // Nobody asks the second server anything, so its third check shows that it has finished one by itself.
    for (let check = 0; check < 3; check++) {
      const hold = tenant.simulator.hold('templates');
      await hold.reached;
      hold.release();
    }
  } finally {
    await second.stop();
  }
  const checkedAt = Date.now();
  const changes = await admin.ok('GET', CHANGES);
  expect(changes).toMatchObject([
    { template: '通用申请', added: ['客户'], removed: ['描述'], altered: ['标题'] },
  ]);
  expect(Date.parse(changes[0].noticed_at)).toBeLessThan(checkedAt);
  expect((await fieldsOf('tplGeneral')).body.fields[0].max_length).toBe(20);
});

test('does not take a slow reply for the undoing of a change', async () => {
  const admin = await tenant.atrium.admin();
  const hold = tenant.simulator.hold('template');
  const slow = admin.ok('GET', CHANGES);
  await hold.reached;
  tenant.simulator.editTemplate('tplHospitality', { remove: ['description'] });
  const changes = await admin.ok('GET', CHANGES);
  hold.release();
  expect(changes[0]).toMatchObject({ template: '业务招待申请', removed: ['描述'] });
  expect(await slow).toEqual(changes);
  expect((await fieldsOf('tplHospitality')).body.fields.at(-1).label).toBe('陪同人员');
});

describe('atrium doctor', () => {
  test('reports on the tenant, and only reads', async () => {
    const calls = tenant.simulator.calls.length;
    const { status, stdout } = await runCommand(['doctor'], tenant.atrium.env);
    expect(status).toBe(0);
    expect(stdout).toContain('accepts the keys, for the company Acme01');
    expect(stdout).toMatch(/warning Template 分摊申请.* cannot fill 费用分摊 \(required\)/);
    expect(stdout).toContain(`Directory department: ${tenant.simulator.company.departments.length} rows`);
    expect(stdout).toContain('the employee has left');
    const paths = tenant.simulator.calls.slice(calls).map(({ path }) => path);
    expect(paths.filter((path) => /flow|attachment|provisional/.test(path))).toEqual([]);
  });

  test('fails on wrong keys, without showing them', async () => {
    const env = { ...tenant.simulator.environment, EKUAIBAO_APP_SECURITY: 'wrong-secret' };
    const { status, stdout, stderr } = await runCommand(['doctor', '--json'], env);
    expect(status).toBe(1);
    const { ok, checks } = JSON.parse(stdout);
    expect(ok).toBe(false);
    expect(checks.find(({ name }: any) => name === 'ekuaibao').findings).toMatchObject([
      { status: 'failed' },
    ]);
    expect(stderr).toContain("does not accept Atrium's keys");
    expect(stdout + stderr).not.toContain('wrong-secret');
  });

  test('names the settings that are missing', async () => {
    const [none, some] = await Promise.all([
      runCommand(['doctor']),
      runCommand(['doctor'], { EKUAIBAO_APP_KEY: 'k' }),
    ]);
    expect(none).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('skipped Ekuaibao is not connected'),
    });
    expect(some).toMatchObject({
      status: 1,
      stderr: 'atrium: Not set: EKUAIBAO_BASE_URL, EKUAIBAO_APP_SECURITY.\n',
    });
  });
});

test('shows the stored copy as stale while Ekuaibao is down, also after a restart', async () => {
  const { body } = await fieldsOf('tplBuy');
  tenant.simulator.down = true;
  await tenant.atrium.restart();
  expect((await fieldsOf('tplBuy')).body).toEqual({ ...body, template: { ...body.template, stale: true } });

  const newcomer = await tenant.newEmployee(STAFF.director);
  expect(await newcomer.call('GET', '/api/expense/templates')).toMatchObject({
    status: 502,
    body: { error: { code: 'EKUAIBAO_UNREACHABLE' } },
  });
});

test('says how to connect when there are no settings', async () => {
  await tenant.atrium.restart('SIGTERM', { EKUAIBAO_BASE_URL: '' });
  const message = expect.stringContaining('EKUAIBAO_BASE_URL');
  expect(await user.ok('GET', '/api/expense/connection')).toMatchObject({ state: 'not_configured', message });
  expect((await fieldsOf('tplBuy')).status).toBe(503);
});
