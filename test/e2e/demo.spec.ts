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
      { ...realTenant.environment, DATA_DIR: realData, DATABASE_URL, TMPDIR: temporary },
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
