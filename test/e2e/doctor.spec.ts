import { once } from 'node:events';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium, runCommand } from '../support/atrium.js';
import { ORDERS_CSV } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { freshStorage, scratchFolder } from '../support/storage.js';
import { everythingIn, runSql, withSql } from '../support/stored.js';
import { startWithTenant } from '../support/tenant.js';

const SECRET = 'made-up-secret';

let model: ScriptedModel;
/** Stands for a PostgreSQL that is down. */
const hangsUp = createServer((socket) => socket.destroy());
const itsPort = () => String((hangsUp.address() as AddressInfo).port);
const unreachable = () => ({ DATABASE_URL: `postgres://atrium:${SECRET}@127.0.0.1:${itsPort()}/atrium` });

beforeAll(async () => {
  model = await ScriptedModel.start();
  await once(hangsUp.listen(0, '127.0.0.1'), 'listening');
});
afterAll(() => Promise.all([model.stop(), once(hangsUp.close(), 'close')]));

/** Each check's findings as lines of "status: text". */
async function doctor(env: Record<string, string>) {
  model.script('Hello.');
  const { status, stdout, stderr } = await runCommand(['doctor', '--json'], env);
  expect(stdout + stderr).not.toContain(SECRET);
  const { ok, checks } = JSON.parse(stdout);
  expect(status).toBe(ok ? 0 : 1);
  const lines = ({ findings }: any) =>
    findings.map(({ status, text }: any) => `${status}: ${text}`).join('\n');
  return { ok, ...Object.fromEntries(checks.map((check: any) => [check.name, lines(check)])) };
}

function folderWith(name: string) {
  const folder = scratchFolder();
  writeFileSync(join(folder, name), 'Made-up text. '.repeat(100));
  return folder;
}

describe('atrium doctor', () => {
  test('before the first start tries a model that has no name, and makes nothing', async () => {
    const storage = await freshStorage();
    const DATA_DIR = join(storage.DATA_DIR!, 'data');
    const found = await doctor({ ...storage, DATA_DIR, ...model.env('internal'), LLM_INTERNAL_MODEL: '' });
    expect(found).toMatchObject({
      ok: true,
      settings: expect.stringMatching(/^ok/),
      database: expect.stringMatching(/^ok: .* no data yet/),
      models: expect.stringMatching(/^ok: The internal model, 127.0.0.1:\d+, answered/),
    });
    expect(existsSync(DATA_DIR)).toBe(false);
    expect(await withSql(storage, (source) => source.createQueryRunner().hasTable('migrations'))).toBe(false);
  });

  test('reads the stored users, and changes no byte, whatever the format', async () => {
    const tenant = await startWithTenant(model.env('internal'));
    try {
      await tenant.newEmployee();
      await tenant.atrium.stop();
      const { env } = tenant.atrium;
      const untouched = async () => {
        const before = await everythingIn(env);
        const found = await doctor(env);
        expect(await everythingIn(env)).toEqual(before);
        return found;
      };
      expect(await untouched()).toMatchObject({
        ok: true,
        database: expect.stringMatching(/^ok: .* current format/),
        ekuaibao: expect.stringContaining('1 of 2 users are linked'),
      });

      await runSql(env, `DELETE FROM migrations WHERE name LIKE 'AuditLog%'`);
      expect((await untouched()).database).toMatch(/^warning: .*`atrium backup`/);

      await runSql(
        env,
        `INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'Later9999999999999')`,
      );
      expect((await untouched()).database).toMatch(/^failed: .* newer Atrium/);
    } finally {
      await tenant.stop();
    }
  }, 180_000);

  test('finds that the data folder lacks uploads, which users are told is no fault of theirs', async () => {
    const atrium = await Atrium.start();
    try {
      const admin = await atrium.admin();
      const { id } = await admin.upload('kept.csv', ORDERS_CSV);
      await admin.ok('DELETE', `/api/files/${(await admin.upload('deleted.csv', ORDERS_CSV)).id}`);
      expect((await doctor(atrium.env)).database).not.toContain('uploads');

      rmSync(join(atrium.dataDir, 'users'), { recursive: true });
      const { status, body } = await admin.call('POST', '/api/query', { file_ids: [id], sql: 'FROM df' });
      expect([status, body.error.code]).toEqual([503, 'TABLE_MISSING']);
      expect((await doctor(atrium.env)).database).toMatch(
        /\nfailed: .*lacks 1 of .* 1 uploads.*same DATA_DIR/,
      );
    } finally {
      await atrium.stop();
    }
  });

  test('names each wrong setting once, and goes on to the rest', async () => {
    const found = await doctor({
      ...model.env('internal'),
      PORT: 'eighty',
      DATABASE_URL: `mysql://atrium:${SECRET}@db/atrium`,
      LLM_EXTERNAL_TIMEOUT_S: '-1',
      OIDC_ISSUER: 'no address',
      OIDC_CLIENT_SECRET: SECRET,
      PUBLIC_URL: 'https://atrium.example',
    });
    expect(found.settings.match(/(?<=^failed: )\w+/gm)).toEqual([
      'PORT',
      'DATABASE_URL',
      'OIDC_ISSUER',
      'LLM_EXTERNAL_TIMEOUT_S',
    ]);
    expect(found).toMatchObject({
      ok: false,
      settings: expect.stringMatching(/^warning: .*Set TRUST_PROXY/m),
      database: expect.stringMatching(/^skipped/),
      models: expect.stringMatching(/^ok/),
    });
  });

  test('says how to mend the database and the data folder, and goes on to the rest', async () => {
    const DATA_DIR = join(folderWith('data'), 'data');
    expect(await doctor({ ...model.env('internal'), ...unreachable(), DATA_DIR })).toMatchObject({
      ok: false,
      'data folder': expect.stringMatching(/^failed: DATA_DIR: .* is a file/),
      database: expect.stringMatching(
        /^failed: .*DATABASE_URL.*PostgreSQL is running.*\nskipped: .*no stored data/,
      ),
      models: expect.stringMatching(/^ok/),
    });
    expect((await doctor({ DATA_DIR: folderWith('atrium.sqlite') })).database).toMatch(
      /^failed: .*damaged.*atrium restore/,
    );
  });

  (process.env.TEST_DATABASE_URL ? test : test.skip)(
    'knows a PostgreSQL database that is absent, grants too little, or is read-only',
    async () => {
      const storage = await freshStorage();
      const url = storage.DATABASE_URL!;
      expect((await doctor({ DATABASE_URL: `${url}_absent` })).database).toMatch(
        /^failed: .*CREATE DATABASE/,
      );
      // A role that every server has, and that owns nothing.
      await runSql(storage, 'GRANT CREATE ON SCHEMA public TO pg_monitor');
      expect((await doctor({ DATABASE_URL: `${url}?options=-c%20role%3Dpg_monitor` })).database).toMatch(
        /^failed: .*bullmq.*owner of the database/,
      );
      await runSql(
        storage,
        `ALTER DATABASE ${new URL(url).pathname.slice(1)} SET default_transaction_read_only = on`,
      );
      expect((await doctor(storage)).database).toMatch(/^failed: .*Name the primary/);
    },
  );
});

test.each<[string, () => Record<string, string>]>([
  ['HOST', () => ({ HOST: 'http://127.0.0.1' })],
  ['PORT', () => ({ PORT: itsPort() })],
  ['DATA_DIR', () => ({ DATA_DIR: join(folderWith('data'), 'data') })],
  ['DATABASE_URL', unreachable],
  ['ADMIN_PASSWORD', () => ({ ADMIN_PASSWORD: SECRET.repeat(100) })],
  ['OIDC_ISSUER', () => ({ OIDC_CLIENT_SECRET: SECRET })],
  ['METRICS_TOKEN', () => ({ METRICS_TOKEN: SECRET })],
])('a wrong %s stops the start with its name, and shows no secret', async (name, env) => {
  const { status, stdout, stderr } = await runCommand(['serve'], { PORT: '0', ...env() });
  expect([status, stderr.trimEnd().split('\n').at(-1)]).toEqual([
    1,
    expect.stringMatching(`^atrium: .*${name}`),
  ]);
  expect(stdout + stderr).not.toContain(SECRET);
});
