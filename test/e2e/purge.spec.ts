import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CapabilityRegistry, PurgeRegistry } from '@app/core';
import { Database } from '@app/database';
import { Purger } from '@app/ops';
import { Tasks } from '@app/tasks';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { embeddedAtrium, taskFixture } from '../support/embedded-atrium.js';
import { ORDERS_CSV, until } from '../support/fixtures.js';
import { McpClient } from '../support/mcp.js';
import { reply } from '../support/requisitions.js';
import { freshStorage, scratchFolder } from '../support/storage.js';

const DAY_MS = 86_400_000;
const TIMES = {
  files: ['deleted_at'],
  sessions: ['deleted_at'],
  tasks: ['created_at', 'ended_at'],
  query_runs: ['ran_at'],
};

const echo = taskFixture('echo', (task, input) => task.once('step', () => Promise.resolve(input)));

let replicas: Awaited<ReturnType<typeof embeddedAtrium>>[];
let atrium: (typeof replicas)[number];
let dataDir: string;

beforeAll(async () => {
  const storage = await freshStorage();
  dataDir = storage.DATA_DIR!;
  replicas = storage.DATABASE_URL ? [await embeddedAtrium(storage)] : [];
  replicas.push((atrium = await embeddedAtrium(storage)));
  atrium.app.get(CapabilityRegistry).register(echo);
  await atrium.work();
});
afterAll(() => Promise.all(replicas.map(({ app }) => app.close())));

const sql = (text: string): Promise<any[]> => atrium.app.get(Database).run((db) => db.query(text));
const count = async (from: string) => Number((await sql(`SELECT COUNT(*) AS n FROM ${from}`))[0].n);
const purge = () => Promise.all(replicas.map(({ app }) => app.get(Purger).purge()));

async function purgeAfter(days: number) {
  for (const [table, columns] of Object.entries(TIMES))
    await sql(`UPDATE ${table} SET ${columns.map((name) => `${name} = ${name} - ${days * DAY_MS}`).join()}`);
  await purge();
}

async function newUser() {
  const user = await atrium.newUser(`user-${randomUUID().slice(0, 8)}`);
  const [{ id }] = await sql('SELECT MAX(id) AS id FROM users');
  return Object.assign(user, { id: id as number, folder: join(dataDir, 'users', String(id)) });
}

const askTotal = (user: Client, id: number) => user.ask('total amount by region', { file_ids: [id] });

function makeFolder(path: string, hoursOld = 0) {
  mkdirSync(path, { recursive: true });
  writeFileSync(join(path, 'part'), 'half');
  const then = new Date(Date.now() - hoursOld * 3_600_000);
  utimesSync(path, then, then);
  return path;
}

test('a deleted file goes when its time is up, and what was made from it still opens', async () => {
  const user = await newUser();
  const file = await user.upload('orders.csv', ORDERS_CSV, { internal_only: 'true' });
  const kept = await user.upload('kept.csv', ORDERS_CSV);
  const { task_id, session_id, reply } = await askTotal(user, file.id);
  const saved = await user.ok('POST', '/api/saved-analyses', { task_id });
  const task = `/api/task/${task_id}`;
  await user.ok('DELETE', `/api/files/${file.id}`);

  await purgeAfter(29);
  expect((await user.ok('GET', `${task}/figures/0`)).source.row_count).toBeGreaterThan(0);
  const download = await user.ok('GET', `${task}/results/r1?format=csv`);

  await purgeAfter(2);
  expect(readdirSync(user.folder)).toHaveLength(1);
  expect(await count(`file_readings WHERE file_id = ${file.id}`)).toBe(0);
  expect((await user.ok('GET', `/api/sessions/${session_id}/messages`))[1].content).toBe(reply);
  expect(await user.ok('GET', `${task}/report`)).toContain('orders.csv');
  expect(await user.ok('GET', `${task}/results/r1?format=csv`)).toBe(download);
  expect(await user.ok('GET', `${task}/figures/0`)).toMatchObject({
    source: null,
    note: expect.stringContaining('removed for good'),
  });
  expect((await user.call('POST', '/api/saved-analyses', { task_id })).body.error).toEqual({
    code: 'FILE_PURGED',
    message: expect.stringContaining('orders.csv'),
  });
  expect(
    (await user.ok('POST', `/api/saved-analyses/${saved.id}/run`, { file_ids: [kept.id] })).answered,
  ).toBe(true);
  expect((await user.ok('GET', '/api/memory')).length).toBeGreaterThan(0);

  const mcp = await McpClient.of(user, '2026-07-28');
  expect((await mcp.error('get_task', { task_id })).code).toBe('INTERNAL_ONLY');
  await mcp.close();
});

test('a download that only the purged file could complete is refused, and not given in part', async () => {
  const user = await newUser();
  const lines = Array.from({ length: 1001 }, (_, n) => `${n},${n % 7},${'x'.repeat(n === 0 ? 3000 : 1)}\n`);
  const { id } = await user.upload('notes.csv', `a,b,note\n${lines.join('')}`);
  const downloads = [];
  for (const sql of ['SELECT a, b FROM df', 'SELECT a, b, note FROM df WHERE a < 3']) {
    const chart = { file_ids: [id], sql, type: 'scatter', x: 'a', y: ['b'] };
    downloads.push(`/api/task/${(await user.ok('POST', '/api/chart', chart)).task_id}/results/r1?format=csv`);
  }
  for (const download of downloads) expect((await user.ok('GET', download)).length).toBeGreaterThan(3000);

  await user.ok('DELETE', `/api/files/${id}`);
  await purgeAfter(31);
  for (const download of downloads)
    expect((await user.call('GET', download)).body.error.code).toBe('FILE_PURGED');
});

test('an open form keeps the deleted file that its task has pinned', async () => {
  const user = await newUser();
  const file = await user.upload('sales.csv', 'region,net amount,gross amount\nEast,1,2\nWest,3,4\n');
  const asked = await user.ask('total amount', { file_ids: [file.id] });
  await user.ok('DELETE', `/api/files/${file.id}`);

  await purgeAfter(31);
  const [{ name, options }] = asked.form.fields;
  expect((await reply(user, asked, { [name]: options[0].value })).answered).toBe(true);

  await purge();
  expect(readdirSync(user.folder)).toEqual([]);
});

test('finished tasks lose their steps, however many there are, and keep their results and keys', async () => {
  const user = await newUser();
  const { id } = await user.upload('orders.csv', ORDERS_CSV);
  const { task_id, reply } = await askTotal(user, id);
  const events = await user.events(task_id);
  const [tasks, caller] = [atrium.app.get(Tasks), { userId: user.id, language: 'en' } as const];
  const echoOnce = async (key: string) =>
    tasks.outcome(caller, (await tasks.start(echo, { key }, caller, key)).task_id);
  const old = await echoOnce('old');
  for (let n = 0; n < 45; n++) await echoOnce(`more ${n}`);
  await purgeAfter(20);
  const recent = await echoOnce('recent');
  expect(await user.events(task_id)).toEqual(events);

  await purgeAfter(11);
  expect(await sql('SELECT task_id FROM task_steps')).toEqual([{ task_id: recent.task_id }]);
  expect(await count('query_runs')).toBe(0);
  expect(await user.events(task_id)).toEqual(events.slice(-1));
  expect((await user.ok('GET', `/api/task/${task_id}/status`)).result.reply).toBe(reply);
  expect((await user.ok('GET', `/api/task/${task_id}/figures/0`)).source.row_count).toBeGreaterThan(0);
  expect(await tasks.outcome(caller, old.task_id)).toEqual(old);
  expect(await echoOnce('old')).toEqual(old);
});

test("a deleted conversation's words are in no table afterwards, and its tasks are still counted", async () => {
  const user = await newUser();
  const { id } = await user.upload('orders.csv', ORDERS_CSV);
  const [gone, kept] = [await user.ask('what about zanzibar', { file_ids: [id] }), await askTotal(user, id)];
  const rowsOf = ({ task_id }: any) => join(dataDir, 'python_results', String(user.id), task_id);
  for (const task of [gone, kept]) {
    makeFolder(rowsOf(task));
    await sql(`INSERT INTO bip_answers (task_id, plan, long_results) VALUES ('${task.task_id}', '{}', '{}')`);
  }
  const holders = async () => {
    const tables = ['sessions', 'messages', 'tasks', 'task_events', 'task_steps', 'memories', 'query_runs'];
    const dumps = await Promise.all(tables.map((table) => sql(`SELECT * FROM ${table}`)));
    return tables.filter((_, at) => JSON.stringify(dumps[at]).includes('zanzibar'));
  };
  await user.ok('DELETE', `/api/sessions/${gone.session_id}`);
  await purgeAfter(29);
  expect(await holders()).toEqual(expect.arrayContaining(['sessions', 'messages', 'tasks']));

  await purgeAfter(2);
  // What follows from a purged conversation may wait for the next round.
  await purge();
  expect(await holders()).toEqual([]);
  expect([gone, kept].map((task) => existsSync(rowsOf(task)))).toEqual([false, true]);
  expect(await sql('SELECT task_id FROM bip_answers')).toEqual([{ task_id: kept.task_id }]);
  expect((await user.call('GET', `/api/task/${gone.task_id}/status`)).status).toBe(404);
  expect(await user.ok('GET', `/api/sessions/${kept.session_id}/messages`)).toHaveLength(2);
  expect(await count(`tasks WHERE owner_id = ${user.id}`)).toBe(2);
});

test('expired logins, failures, OAuth records and contexts go, even when another purge fails', async () => {
  const [expired, live] = [await newUser(), await newUser()];
  atrium.app.get(PurgeRegistry).register({ name: 'broken', run: () => Promise.reject(new Error('broken')) });
  await expired.ok('POST', '/api/context', {
    type: 'request',
    method: 'getContext',
    params: { contextType: 'task' },
  });
  expect(await count('contexts')).toBe(1);
  await sql('UPDATE contexts SET expires_at = 1');
  await sql(`UPDATE credentials SET created_at = 1 WHERE user_id = ${expired.id}`);
  await sql(
    `INSERT INTO login_failures (account, address, failed_at) VALUES ('old', '', 1), ('new', '', ${Date.now()})`,
  );
  await sql(`INSERT INTO oauth_records VALUES ('Grant', 'old', '{}', 1), ('Client', 'for good', '{}', NULL)`);

  await purge();
  expect([await count('contexts'), await count(`credentials WHERE user_id = ${expired.id}`)]).toEqual([0, 0]);
  expect(await sql('SELECT account FROM login_failures')).toEqual([{ account: 'new' }]);
  expect(await sql('SELECT id_hash FROM oauth_records')).toEqual([{ id_hash: 'for good' }]);
  await live.ok('GET', '/api/files');
});

test('a folder that a crash left without its row goes, and no other does', async () => {
  const user = await newUser();
  const file = await user.upload('orders.csv', ORDERS_CSV);
  const [stored] = readdirSync(user.folder);
  const readings = readdirSync(join(user.folder, stored!));
  for (const name of ['crashed', 'under-way', 'unmarked', `${stored}/reading-crashed`])
    makeFolder(join(user.folder, name), 2);
  const mark = (place: string, hoursOld: number) =>
    makeFolder(join(dataDir, 'incoming', `placing.${user.id}.${place}`), hoursOld);
  for (const place of ['crashed', stored!, `${stored}.reading-crashed`]) mark(place, 2);
  mark('under-way', 0);

  await purge();
  expect(readdirSync(user.folder).sort()).toEqual([stored, 'under-way', 'unmarked'].sort());
  expect(readdirSync(join(user.folder, stored!))).toEqual(readings);
  expect(readdirSync(join(dataDir, 'incoming'))).toEqual([`placing.${user.id}.under-way`]);
  expect((await askTotal(user, file.id)).answered).toBe(true);
});

test("a server's start sweeps old scratch and logs, and leaves what may be in use or is not ours", async () => {
  const [DATA_DIR, TMPDIR] = [scratchFolder(), scratchFolder()];
  const old = [
    join(DATA_DIR, 'incoming', 'old'),
    join(TMPDIR, 'atrium-scratch-old'),
    join(DATA_DIR, 'llm_logs', '2020-01-01.jsonl'),
  ];
  const kept = [
    makeFolder(join(DATA_DIR, 'incoming', 'new'), 0.5),
    makeFolder(join(TMPDIR, 'atrium-scratch-new'), 0.5),
    makeFolder(join(TMPDIR, 'atrium-notes'), 2),
  ];
  for (const path of old) makeFolder(path, 2);

  const server = await Atrium.start({ DATA_DIR, TMPDIR, PURGE_AFTER_DAYS: 'off' });
  await until(() => !old.some(existsSync)).finally(() => server.stop());
  expect(kept.filter(existsSync)).toEqual(kept);
  expect(server.output.stderr).not.toContain('Purging');
});
