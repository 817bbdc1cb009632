import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, rmSync, statfsSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDiskFull } from '@app/core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import pg from 'pg';
import { Atrium, PASSWORD } from '../support/atrium.js';
import { Client, uploadForm } from '../support/client.js';
import { code, done, heldBack, ORDERS_CSV, TOTAL_SQL, until } from '../support/fixtures.js';
import { McpClient } from '../support/mcp.js';
import { Postgres } from '../support/postgres.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { freshStorage, scratchFolder } from '../support/storage.js';

const BIN = fileURLToPath(new URL('../../bin/atrium.js', import.meta.url));
const MB = 2 ** 20;
const DISK_FULL = {
  status: 503,
  body: { error: { code: 'DISK_FULL', message: expect.stringContaining('disk is full') } },
};
/** 0.6 MB, whose Parquet is several times as large. */
const DIGITS = `a,b,c\n${Array.from({ length: 100_000 }, (_, n) => `${n % 7},${n % 5},${n % 3}\n`).join('')}`;

let model: ScriptedModel;
let server: ChildProcess;
/** The server's disk, as this process reaches it. */
let disk: string;
let user: Client;
let log: string;

/** The data and the temporary folder share a tmpfs in a mount namespace of the server's own. */
async function start({ logsToDisk }: { logsToDisk: boolean }) {
  const mount = scratchFolder();
  const sandbox = ['--dev-bind', '/', '/', '--size', String(24 * MB), '--tmpfs', mount, '--die-with-parent'];
  const script = `echo "pid $$"; exec "$0" "$1" serve ${logsToDisk ? '2>>"$TMPDIR/log"' : ''}`;
  const env = { PATH: process.env.PATH, PORT: '0', ADMIN_PASSWORD: PASSWORD, SANDBOX_PYTHON: 'off' };
  server = spawn('bwrap', [...sandbox, 'sh', '-c', script, process.execPath, BIN], {
    cwd: scratchFolder(),
    env: { ...env, ...model.env('internal'), DATA_DIR: join(mount, 'data'), TMPDIR: mount },
  });
  let output = '';
  log = '';
  server.stderr!.on('data', (text) => (log += text));
  server.stdout!.on('data', (text) => (output += text));
  await until(() => /listening on .*\n/.test(output));
  disk = `/proc/${/pid (\d+)/.exec(output)![1]}/root${mount}`;
  user = new Client(/listening on (\S+)/.exec(output)![1]!);
  await user.ok('POST', '/api/login', { username: 'admin', password: PASSWORD });
}

const makeRoom = () => rmSync(join(disk, 'ballast'), { force: true });

function leaveFree(bytes: number) {
  const { bavail, bsize } = statfsSync(disk);
  try {
    appendFileSync(join(disk, 'ballast'), Buffer.alloc(bavail * bsize - bytes));
  } catch (error) {
    // The server took some of the room meanwhile.
    if (!isDiskFull(error)) throw error;
  }
}

/** SQLite first uses up the room that its log already has. Returns how many sessions that took. */
async function fillUp() {
  leaveFree(0);
  let made = 0;
  while ((await user.call('POST', '/api/sessions', {})).status === 200) made++;
  return made;
}

const upload = (content: string) => user.call('POST', '/api/files/upload', uploadForm('a.csv', content));

async function stop() {
  server.kill();
  await once(server, 'close');
}

beforeAll(async () => {
  model = await ScriptedModel.start();
});
afterAll(() => model.stop());

describe("with the server's own log on the full disk too", () => {
  beforeAll(() => start({ logsToDisk: true }));
  afterEach(makeRoom);
  afterAll(stop);

  test.each([
    ['it is received', 0.25],
    ['it is copied', 1],
    ['its tables are written', 2],
  ])('an upload that runs out of room while %s is not blamed, and leaves nothing', async (_, freeMb) => {
    leaveFree(freeMb * MB);

    expect(await upload(DIGITS)).toMatchObject(DISK_FULL);
    expect(readdirSync(join(disk, 'data/incoming'))).toEqual([]);
    expect(await user.ok('GET', '/api/files')).toEqual([]);
  });

  test('with no room at all every write is refused clearly and reading goes on, until there is room again', async () => {
    const { body: file } = await upload(ORDERS_CSV);
    const question = { message: 'Total?', file_ids: [file.id] };
    model.script(code(TOTAL_SQL), done('The total is 2,000.00.'));
    const { task_id, session_id } = await user.ok('POST', '/api/chat', question);
    const mcp = await McpClient.of(user, '2026-07-28');
    const writes: [string, string, unknown?][] = [
      ['POST', '/api/files/upload', uploadForm('a.csv', ORDERS_CSV)],
      ['PUT', `/api/files/${file.id}/reading`, { tables: [] }],
      ['POST', '/api/expense/attachments', uploadForm('quote.txt', 'quote')],
      ['GET', `/api/task/${task_id}/results/r1?format=csv`],
      ['GET', `/api/task/${task_id}/results/r1?format=xlsx`],
      ['POST', '/api/chat', question],
      ['POST', '/api/sessions', { title: 'New' }],
    ];
    const made = await fillUp();
    // With no page of its own to fill, the log fails at its next line.
    truncateSync(join(disk, 'log'));
    leaveFree(0);

    for (const write of writes)
      expect([write[1], await user.call(...write)]).toMatchObject([write[1], DISK_FULL]);
    expect((await mcp.error('upload_file', { name: 'a.csv', content_base64: btoa(ORDERS_CSV) })).code).toBe(
      'DISK_FULL',
    );
    expect((await mcp.ok('query_data', { file_ids: [file.id], sql: 'FROM df' })).results[0].row_count).toBe(
      4,
    );
    expect(await user.ok('GET', `/api/sessions/${session_id}/messages`)).toHaveLength(2);
    expect((await user.ok('GET', `/api/task/${task_id}/figures/0`)).source.row_count).toBeGreaterThan(0);
    expect(await user.ok('GET', '/api/sessions')).toHaveLength(1 + made);
    await mcp.close();

    makeRoom();
    for (const write of writes) await user.ok(...write);
    expect(await user.ok('GET', '/api/files')).toHaveLength(2);
    expect(await user.ok('GET', '/api/sessions')).toHaveLength(3 + made);
    expect(readdirSync(join(disk, 'data/users/1'))).toHaveLength(2);
  });
});

describe('with the log elsewhere', () => {
  beforeAll(() => start({ logsToDisk: false }));
  afterAll(stop);

  test('an analysis that the full disk interrupts goes on by itself, and answers once', async () => {
    const { body: file } = await upload(ORDERS_CSV);
    const report = done('The total is 2,000.00.');
    const held = heldBack(report);
    model.script(code(TOTAL_SQL), held.reply, report);
    const question = { message: 'Total?', file_ids: [file.id] };
    const { task_id, session_id } = await user.ok('POST', '/api/chat/stream', question);
    await until(() => model.requests.length === 2);

    await fillUp();
    log = '';
    held.release();
    await until(() => /SQLITE_FULL|disk is full/.test(log));
    expect((await user.ok('GET', `/api/task/${task_id}/status`)).status).toBe('running');
    makeRoom();

    const events = await user.events(task_id);
    expect(events.map(({ type }) => type)).toEqual(['progress', 'step', 'observation', 'step', 'done']);
    expect(events.at(-1).figures).toMatchObject([{ text: '2,000.00', verified: true }]);
    expect(await user.ok('GET', `/api/sessions/${session_id}/messages`)).toHaveLength(2);
  });
});

describe("with PostgreSQL's own error for a full disk", () => {
  let postgres: Postgres;
  let atrium: Atrium;
  let database: pg.Client;

  const noRoomIn = (table: string) =>
    database.query(`CREATE TRIGGER no_room BEFORE INSERT ON ${table} EXECUTE FUNCTION no_room()`);
  const roomIn = (table: string) => database.query(`DROP TRIGGER no_room ON ${table}`);

  beforeAll(async () => {
    postgres = await Postgres.start();
    atrium = await Atrium.start(await freshStorage(postgres.url));
    database = new pg.Client(atrium.env.DATABASE_URL);
    await database.connect();
    await database.query(
      'CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$',
    );
    user = await atrium.admin();
  });
  afterAll(async () => {
    await database.end();
    await atrium.stop();
    await postgres.stop();
  });

  test('an upload is refused clearly, and its folder is taken back', async () => {
    await noRoomIn('file_readings');
    expect(await upload(ORDERS_CSV)).toMatchObject(DISK_FULL);
    expect(readdirSync(join(atrium.dataDir, 'users/1'))).toEqual([]);

    await roomIn('file_readings');
    expect((await upload(ORDERS_CSV)).status).toBe(200);
  });

  test('a task that is taken up again and again is not held to have crashed', async () => {
    const { body: file } = await upload(ORDERS_CSV);
    const taskRow = async () => (await database.query('SELECT attempt, crashes FROM tasks')).rows[0];
    await noRoomIn('task_steps');
    const question = { message: 'total amount', file_ids: [file.id] };
    const { task_id } = await user.ok('POST', '/api/chat/stream', question);
    await until(async () => (await taskRow()).attempt === 2);

    await roomIn('task_steps');
    expect((await user.events(task_id)).at(-1).reply).toContain('2,000');
    expect((await taskRow()).crashes).toBe(0);
  }, 120_000);
});
