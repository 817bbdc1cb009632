import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium, runCommand, spawnCommand } from '../support/atrium.js';
import { Client } from '../support/client.js';
import { ORDERS_CSV } from '../support/fixtures.js';
import {
  beginWithAttachment,
  furnish,
  type Outside,
  startOutside,
  whatIsSeen,
} from '../support/furnished.js';
import { listServers, OutsideServer } from '../support/outside-server.js';
import { begin, create, general, reply, tryReply } from '../support/requisitions.js';
import { freshStorage, scratchFolder } from '../support/storage.js';
import { runSql, type Storage, storedFiles, storedRows } from '../support/stored.js';

const onPostgres = process.env.TEST_DATABASE_URL ? test : test.skip;
const LONG_PATH = `python_results/2/${'长'.repeat(60)}/r1.json`;

let outside: Outside;
let atrium: Atrium;
let made: Awaited<ReturnType<typeof furnish>>;

const newArchive = () => join(scratchFolder(), 'backup.tar.gz');

async function succeed(args: string[], storage: Storage) {
  const result = await runCommand(args, storage);
  if (result.status !== 0) throw new Error(result.stderr);
  return result;
}

async function copy(from: Storage, to: Storage) {
  const archive = newArchive();
  await succeed(['backup', archive], from);
  return succeed(['restore', archive], to);
}

/** All but the mark that a restore puts on unfinished tasks. */
async function contentOf(storage: Storage) {
  const rows = await storedRows(storage);
  rows.task_steps = rows.task_steps!.filter((row) => !row.includes('"restored-from-backup"'));
  return { rows, files: storedFiles(storage.DATA_DIR!) };
}

beforeAll(async () => {
  outside = await startOutside();
  atrium = await Atrium.start(outside.env);
  made = await furnish(atrium, outside);
  for (const [path, content] of [
    [LONG_PATH, randomBytes(2_000_000)],
    ['python_results/2/empty.json', ''],
    ['incoming/draft', 'half'],
  ] as const) {
    mkdirSync(dirname(join(atrium.dataDir, path)), { recursive: true });
    writeFileSync(join(atrium.dataDir, path), content);
  }
}, 120_000);
afterAll(() => Promise.all([atrium.stop(), outside.stop()]));

describe('a backup of a running server', () => {
  const archive = newArchive();
  let content: Awaited<ReturnType<typeof contentOf>>;
  let seen: object;
  let target: Storage;
  let restored: Atrium;

  beforeAll(async () => {
    seen = await whatIsSeen(made.user, made.paths);
    await succeed(['backup', archive], atrium.env);
    content = await contentOf(atrium.env);
    target = await freshStorage();
  });
  afterAll(() => restored?.stop());

  test('restores every row of every table, and every file', async () => {
    // A new table needs rows from `furnish`.
    expect(Object.keys(content.rows).filter((table) => content.rows[table]!.length === 0)).toEqual([]);
    const { stdout } = await succeed(['restore', archive, '--json'], target);

    expect(await contentOf(target)).toEqual(content);
    expect(JSON.parse(stdout)).toMatchObject({ files: Object.keys(content.files).length, warnings: [] });
    expect(storedFiles(target.DATA_DIR!, /^(?!incoming)/)).toEqual({});
    const secrets = [archive, join(target.DATA_DIR!, 'bip.key')];
    expect(secrets.map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);
  });

  onPostgres('goes to SQLite and from there to PostgreSQL with no change', async () => {
    const [sqlite, postgres] = [{ DATA_DIR: scratchFolder() }, await freshStorage()];
    await succeed(['restore', archive], sqlite);
    expect(await contentOf(sqlite)).toEqual(content);
    // The server that the next tests use is then one that has come through both databases, in the same folder.
    target = { ...postgres, ...sqlite };
    await copy(sqlite, target);
    expect(await contentOf(target)).toEqual(content);
  });

  test('shows users what they saw, by their cookie, password and token', async () => {
    restored = await Atrium.start({ ...outside.env, ...target });
    const clients = [
      new Client(restored.url, made.user.headers),
      await restored.login(made.user.username),
      new Client(restored.url, { authorization: `Bearer ${made.token}` }),
    ];
    for (const client of clients) expect(await whatIsSeen(client, made.paths)).toEqual(seen);
  });

  test('lets work go on: the open form, the portal login and the saved analysis, with no id used twice', async () => {
    const user = await restored.login(made.user.username);
    expect((await reply(user, made.openForm)).document.title).toBe('买纸');
    expect(String(outside.ekuaibao.company.attachments.at(-1)!.bytes)).toBe('A made-up quote');
    expect(await user.ok('POST', '/assistant/ask', { user_question: '有多少学生？' })).toMatchObject({
      answered: true,
    });
    const run = await user.ok('POST', `/api/saved-analyses/${made.savedId}/run`, { file_ids: [made.fileId] });
    expect(Number(run.results[0].rows[0][0])).toBe(35.5);
    expect((await user.ok('POST', '/api/memory', { content: 'New' })).id).toBeGreaterThan(
      made.deletedMemoryId,
    );
  });
});

test('holds one moment, while writes go on and a requisition is made that must not be made again', async () => {
  const { user } = made;
  const forms = {
    accepted: await beginWithAttachment(user, '再次确认'),
    edited: await begin(user, general('改过')),
    declined: await begin(user, general('拒绝')),
  };
  // More than a pipe holds, in a table that is read before those of the tasks.
  const filler = randomBytes(6_000_000).toString('base64');
  await runSql(atrium.env, `INSERT INTO context_overlays (id, entries) VALUES ('filler', '["${filler}"]')`);
  await runSql(atrium.env, `INSERT INTO context_overlays (id, entries) VALUES ('more', '["${filler}"]')`);
  const before = await storedRows(atrium.env);

  const backup = spawnCommand(['backup', '-'], atrium.env);
  await once(backup.stdout, 'readable');
  await user.upload('late.csv', ORDERS_CSV);
  const codes: string[] = [];
  for (const form of Object.values(forms)) codes.push((await reply(user, form)).document.code);
  expect(backup.exitCode).toBeNull();

  const target = await freshStorage();
  const restore = spawnCommand(['restore', '-'], target);
  const ended = Promise.all([once(backup, 'close'), once(restore, 'close')]);
  backup.stdout.pipe(restore.stdin);
  expect((await ended).map(([status]) => status)).toEqual([0, 0]);
  expect((await contentOf(target)).rows).toEqual(before);

  const restored = await Atrium.start({ ...outside.env, ...target });
  try {
    const again = await restored.login(user.username);
    const sent = outside.ekuaibao.callsTo('create').length;
    const outcomes = [
      await reply(again, forms.accepted),
      await reply(again, await reply(again, forms.edited, { requisitionMoney: '999' }), { submit: true }),
      await reply(again, forms.declined, undefined, 'decline'),
    ];
    expect(outcomes.map(({ document }) => document.code)).toEqual(codes);
    expect(outcomes[1].message).toMatch(/Check its values|请核对单据内容/);
    expect(outside.ekuaibao.callsTo('create')).toHaveLength(sent);
    expect(outside.ekuaibao.callsTo('submit')).toEqual([]);
    const { entries } = await (await restored.admin()).ok('GET', '/api/admin/audit?kind=write&limit=3');
    expect(entries.map(({ target }: any) => target)).toEqual(codes.toReversed());
  } finally {
    await restored.stop();
  }
}, 120_000);

test('repeats no submission and no call to another server that was made after the backup', async () => {
  const { user } = made;
  const desk = await OutsideServer.start(2026);
  listServers(atrium, { desk: desk.entry });
  const values = { email: 'li@example.com', layout: 'u', slot: 'pm', drinks: ['tea'], equipment: ['board'] };
  const booking = await user.ok('POST', '/api/servers/desk/tools/book_room', { arguments: {} });
  const { code } = (await create(user, general('驳回'))).document;
  const submission = await user.ok('POST', `/api/expense/documents/${code}/submit`);
  const target = await freshStorage();
  await copy(atrium.env, target);

  await reply(user, booking, values);
  await reply(user, submission);
  // Its state alone would let it be submitted again.
  outside.ekuaibao.documents.find((document) => document.code === code)!.state = 'rejected';
  const writes = () => [desk.calls.length, outside.ekuaibao.callsTo('submit').length];
  expect(writes()).toEqual([2, 1]);

  const restored = await Atrium.start({ ...outside.env, ...target });
  try {
    const again = await restored.login(user.username);
    expect((await tryReply(again, booking, values)).body.error.code).toBe('CALL_INTERRUPTED');
    expect((await reply(again, submission)).document.state).toBe('rejected');
    expect(writes()).toEqual([2, 1]);

    const later = await again.ok('POST', '/api/servers/desk/tools/book_room', { arguments: {} });
    expect((await reply(again, later, values)).text).toContain(values.email);
  } finally {
    await Promise.all([restored.stop(), desk.stop()]);
  }
}, 120_000);

onPostgres(
  'a NUL that only SQLite can hold is replaced and reported, and a bigint keeps every digit',
  async () => {
    const [sqlite, postgres] = [{ DATA_DIR: scratchFolder() }, await freshStorage()];
    await succeed(['user', 'add', 'ada'], sqlite);
    await runSql(sqlite, 'UPDATE users SET display_name = ?, created_at = 9007199254740993', ['a\0b']);

    expect((await copy(sqlite, postgres)).stderr).toContain('users.display_name held a NUL');
    expect(await runSql(postgres, 'SELECT display_name, CAST(created_at AS text) FROM users')).toEqual([
      { display_name: 'a\uFFFDb', created_at: '9007199254740993' },
    ]);
  },
);

onPostgres('a backup from the wrong folder fails, and leaves the earlier archive as it was', async () => {
  const archive = newArchive();
  writeFileSync(archive, 'earlier');
  const { status, stderr } = await runCommand(['backup', archive], {
    ...atrium.env,
    DATA_DIR: scratchFolder(),
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining("None of the database's uploads")]);
  expect([Object.keys(storedFiles(dirname(archive))), readFileSync(archive, 'utf8')]).toEqual([
    ['backup.tar.gz'],
    'earlier',
  ]);
});
