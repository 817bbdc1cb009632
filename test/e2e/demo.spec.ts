import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium, runCommand } from '../support/atrium.js';
import { scratchFolder } from '../support/storage.js';
import { EkuaibaoSimulator } from '../support/tenant.js';

describe('atrium demo', () => {
  const realData = join(scratchFolder(), 'data');
  const temporary = scratchFolder();
  let realTenant: EkuaibaoSimulator;
  let demo: Atrium;

  beforeAll(async () => {
    realTenant = await EkuaibaoSimulator.start();
    const DATABASE_URL = `postgres://${new URL(realTenant.url).host}/real`;
    demo = await Atrium.start(
      {
        ...realTenant.environment,
        BIP_BASE_URL: realTenant.url,
        BIP_NOVA_PATH: '/admin',
        DATA_DIR: realData,
        DATABASE_URL,
        TMPDIR: temporary,
      },
      'demo',
    );
  });
  afterAll(async () => {
    await demo.stop();
    await realTenant.stop();
  });

  test('has the sample files, and an admin who is linked to a simulated employee', async () => {
    const admin = await demo.admin();
    const files = await admin.ok('GET', '/api/files');
    expect(files.map((file: any) => file.name).sort()).toEqual(['sales.xlsx', '销售.xlsx']);
    expect(await admin.ok('GET', '/api/expense/connection')).toEqual({
      state: 'ready',
      employee: '张三',
      simulated: true,
    });
    expect(demo.output.stdout).toContain('Ekuaibao is simulated');
  });

  test('has a simulated student, who can disconnect and connect again', async () => {
    const admin = await demo.admin();
    const connection = await admin.ok('GET', '/api/bip/session');
    expect(connection).toMatchObject({
      connected: true,
      simulated: true,
      user: { name: 'Asha Demostudent' },
    });
    await admin.ok('DELETE', '/api/bip/session');

    const login = await fetch(new URL('/nova/login', connection.portal_url), {
      method: 'POST',
      body: new URLSearchParams({ email: connection.user.email }),
      redirect: 'manual',
    });
    const headers = { cookie: login.headers.getSetCookie().join('; ') };
    const dashboard = await (await fetch(connection.portal_url, { headers })).text();
    await admin.ok('POST', '/api/bip/session', { cookie: /<code>(.*)<\/code>/.exec(dashboard)![1] });
    const reply = await admin.ok('POST', '/assistant/ask', { user_question: 'Faculties teaching me' });
    expect(reply).toMatchObject({ answered: true, complete: true });
  });

  test('ends with its cause when the port is taken', async () => {
    const { status, stderr } = await runCommand(['demo'], { PORT: new URL(demo.url).port });
    expect(status).toBe(1);
    expect(stderr).toContain('is in use');
  });

  test('leaves the real data and tenant alone, and nothing behind', async () => {
    expect(readdirSync(temporary)).not.toEqual([]);
    await demo.stop('SIGINT');
    expect(readdirSync(temporary)).toEqual([]);
    expect(existsSync(realData)).toBe(false);
    expect(realTenant.calls).toEqual([]);
  });
});
