import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { Settings } from '@app/config';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import * as tar from 'tar';
import { connectionOptions } from '../../libs/database/src/connection.js';
import { openDatabase } from '../../libs/database/src/open.js';
import { backUp } from '../../libs/ops/src/backup/back-up.js';
import { pack, textEntry } from '../../libs/ops/src/backup/pack.js';
import { restore } from '../../libs/ops/src/backup/restore.js';
import { Atrium, runCommand, spawnCommand } from '../support/atrium.js';
import { ORDERS_CSV, until } from '../support/fixtures.js';
import { freshStorage, scratchFolder } from '../support/storage.js';
import { everythingIn, runSql, type Storage, storedFiles, storedRows } from '../support/stored.js';

const onPostgres = process.env.TEST_DATABASE_URL ? test : test.skip;
const NEWER = /written by a newer Atrium.*Later1900000000000.*Nothing was changed\. Upgrade Atrium/;

const archive = join(scratchFolder(), 'backup.tar.gz');
let atrium: Atrium;
let sound: Buffer;

const restoreBytes = (storage: Storage, bytes: Buffer) =>
  restore(new Settings(storage), Readable.from([bytes]));
const failure = (text: string | RegExp) => ({ status: 1, stderr: expect.stringMatching(text) });

/** The sound archive, changed on the disk and packed again by `tar`, with its old checksums. */
function altered(change: (folder: string, paths: string[]) => void) {
  const cwd = scratchFolder();
  const paths: string[] = [];
  tar.extract({ file: archive, cwd, sync: true, onReadEntry: ({ path }) => paths.push(path) });
  change(cwd, paths);
  const file = join(scratchFolder(), 'altered.tar.gz');
  tar.create({ file, cwd, sync: true, gzip: true }, paths);
  return readFileSync(file);
}

/** An archive with right checksums, of the sound one's manifest and these entries. */
async function made(entries: Record<string, string>, migration?: string) {
  const cwd = scratchFolder();
  tar.extract({ file: archive, cwd, sync: true }, ['manifest.json']);
  const manifest = JSON.parse(readFileSync(join(cwd, 'manifest.json'), 'utf8'));
  if (migration) manifest.migrations.push(migration);
  const all = Object.entries({ 'manifest.json': JSON.stringify(manifest), ...entries });
  return gzipSync(await buffer(Readable.from(pack(Readable.from(all.map((pair) => textEntry(...pair)))))));
}

beforeAll(async () => {
  atrium = await Atrium.start();
  await (await atrium.admin()).upload('orders.csv', ORDERS_CSV);
  writeFileSync(join(atrium.dataDir, 'noise'), randomBytes(300_000));
  expect(await runCommand(['backup', archive], atrium.env)).toMatchObject({ status: 0 });
  sound = readFileSync(archive);
});
afterAll(() => atrium.stop());

describe('restore refuses, and leaves nothing behind,', () => {
  let storage: Storage;
  beforeAll(async () => void (storage = await freshStorage()));

  test.each<[string, () => Buffer | Promise<Buffer>, string | RegExp]>([
    ['another kind of file', () => Buffer.from(ORDERS_CSV), 'not a backup'],
    ['another kind of gzip', () => gzipSync(ORDERS_CSV.repeat(50)), 'not a backup'],
    ['another tar', () => altered((_, paths) => paths.shift()), 'not a backup'],
    ['an empty file', () => Buffer.alloc(0), 'cut off'],
    ['half an archive', () => sound.subarray(0, sound.length / 2), 'cut off'],
    ['one without its last byte', () => sound.subarray(0, -1), 'cut off'],
    ['one without its checksums', () => altered((_, paths) => paths.pop()), 'cut off'],
    [
      'a flipped bit',
      () => Buffer.from(sound.map((byte, at) => (at === 100_000 ? byte ^ 1 : byte))),
      'damaged',
    ],
    [
      'a changed file',
      () => altered((folder) => writeFileSync(join(folder, 'files/noise'), 'other')),
      'files/noise does not match its checksum',
    ],
    [
      'a missing file',
      () => altered((_, paths) => paths.splice(paths.indexOf('files/noise'), 1)),
      'files/noise is missing',
    ],
    [
      'a link',
      () =>
        altered((folder, paths) => {
          symlinkSync('noise', join(folder, 'files/link'));
          paths.push('files/link');
        }),
      'not a plain file',
    ],
    ['a path that climbs', () => made({ 'files/../../../../out': 'x' }), 'leaves the data folder'],
    ['an absolute path', () => made({ [join(storage.DATA_DIR!, 'out')]: 'x' }), 'leaves the data folder'],
    ['a database among the files', () => made({ 'files/atrium.sqlite': 'x' }), 'does not belong'],
    ['a table that is none of ours', () => made({ 'tables/other/1.jsonl': '{}' }), 'a table other'],
    ['a line that is no row', () => made({ 'tables/users/1.jsonl': '[' }), 'is not a row'],
    [
      'a row that refers to nothing',
      () => made({ 'tables/bip_connections/1.jsonl': '{"user_id":7,"sealed":""}', 'files/a': 'x' }),
      'refused a row of bip_connections',
    ],
    ['a newer format', () => made({ 'unheard/of': 'x' }, 'Later1900000000000'), NEWER],
  ])('%s', async (_, bytes, cause) => {
    const target = { ...storage, DATA_DIR: join(storage.DATA_DIR!, 'new/data') };
    await expect(restoreBytes(target, await bytes())).rejects.toThrow(cause);
    expect(readdirSync(storage.DATA_DIR!)).toEqual([]);
    if (storage.DATABASE_URL) expect(await storedRows(storage)).toEqual({});
  });
});

test('restore refuses a folder with files that are not in the backup', async () => {
  const storage = await freshStorage();
  writeFileSync(join(storage.DATA_DIR!, 'bip.key'), 'another key');
  const before = await everythingIn(storage);
  await expect(restoreBytes(storage, sound)).rejects.toThrow('such as bip.key');
  expect(await everythingIn(storage)).toEqual(before);
});

test('a restore that was killed can be run again, also over the files that it had moved', async () => {
  const storage = await freshStorage();
  const drafts = join(storage.DATA_DIR!, 'incoming');
  const killed = spawnCommand(['restore', '-'], storage);
  await new Promise((resolve) => killed.stdin.write(sound.subarray(0, -1000), resolve));
  await until(() => existsSync(drafts) && Object.keys(storedFiles(drafts)).length > 0);
  killed.kill('SIGKILL');
  await once(killed, 'close');
  cpSync(join(atrium.dataDir, 'users'), join(storage.DATA_DIR!, 'users'), { recursive: true });
  // Such as `atrium user list` leaves.
  await (await openDatabase(connectionOptions(new Settings(storage)))).destroy();

  await restoreBytes(storage, sound);
  expect(readdirSync(drafts)).toEqual([]);
  expect(storedFiles(storage.DATA_DIR!)).toEqual(storedFiles(atrium.dataDir));
  expect((await storedRows(storage)).files).toEqual((await storedRows(atrium.env)).files);
});

test('backup names what is wrong with its call, and writes nothing', async () => {
  const folder = scratchFolder();
  const file = join(folder, 'backup.tar.gz');
  const backUpTo = (path: string, env = atrium.env) => runCommand(['backup', path], env);
  expect(await backUpTo(file, await freshStorage())).toMatchObject(failure('no database to back up'));
  expect(await backUpTo(file, { DATA_DIR: join(folder, 'none') })).toMatchObject(
    failure('There is no data at'),
  );
  expect(await backUpTo(folder)).toMatchObject(failure('is not a file'));
  expect(await backUpTo(join(atrium.dataDir, 'backup.tar.gz'))).toMatchObject(failure('inside DATA_DIR'));
  expect((await runCommand(['backup', '-', '--json'], atrium.env)).status).toBe(2);
  expect(readdirSync(folder)).toEqual([]);
});

test('backup and restore name a database that cannot be used, and its remedy', async () => {
  const damaged = { DATA_DIR: scratchFolder() };
  writeFileSync(join(damaged.DATA_DIR, 'atrium.sqlite'), 'Made-up text. '.repeat(100));
  const hangsUp = createServer((socket) => socket.destroy());
  await once(hangsUp.listen(0, '127.0.0.1'), 'listening');
  const { port } = hangsUp.address() as AddressInfo;
  const down = { DATA_DIR: scratchFolder(), DATABASE_URL: `postgres://atrium@127.0.0.1:${port}/atrium` };
  try {
    for (const [storage, remedy] of [
      [damaged, /atrium\.sqlite.*Move it aside/],
      [down, /DATABASE_URL.*PostgreSQL is running/],
    ] as const) {
      await expect(backUp(new Settings(storage), new PassThrough())).rejects.toThrow(remedy);
      await expect(restoreBytes(storage, sound)).rejects.toThrow(remedy);
    }
  } finally {
    hangsUp.close();
  }
});

test('backup says which upload is missing, and keeps the rest', async () => {
  await (await atrium.admin()).upload('second.csv', ORDERS_CSV);
  const lost = Object.keys(storedFiles(atrium.dataDir)).find((path) => path.endsWith('/original'))!;
  rmSync(join(atrium.dataDir, lost));
  const { stdout } = await runCommand(['backup', join(scratchFolder(), 'backup'), '--json'], atrium.env);
  expect(JSON.parse(stdout).warnings).toEqual([expect.stringContaining(lost)]);
});

test('an older format is backed up as it is, and migrated once it is restored', async () => {
  const [older, target] = [await freshStorage(), await freshStorage()];
  await restoreBytes(older, sound);
  const source = await openDatabase(connectionOptions(new Settings(older)));
  for (let left = source.migrations.length; left > 1; left--) await source.undoLastMigration();
  await source.destroy();

  const before = await everythingIn(older);
  const file = join(scratchFolder(), 'older.tar.gz');
  expect(JSON.parse((await runCommand(['backup', file, '--json'], older)).stdout).format).toBe(1);
  expect(await everythingIn(older)).toEqual(before);

  await restoreBytes(target, readFileSync(file));
  const upgraded = await Atrium.start(target);
  try {
    expect(await (await upgraded.admin()).ok('GET', '/api/files')).toMatchObject([{ name: 'orders.csv' }]);
  } finally {
    await upgraded.stop();
  }
});

test('restore refuses a running server, and then its data', async () => {
  expect(await runCommand(['restore', archive], atrium.env)).toMatchObject(failure('Atrium is running'));
  await atrium.stop();
  const before = await everythingIn(atrium.env);
  expect(await runCommand(['restore', archive], atrium.env)).toMatchObject(failure('already has data'));
  expect(await everythingIn(atrium.env)).toEqual(before);
});

onPostgres('restore refuses an idle server, which holds no connection but the one that listens', async () => {
  const idle = await Atrium.start({}, 'serve --no-worker');
  try {
    await runSql(
      idle.env,
      `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
       WHERE datname = current_database() AND pid <> pg_backend_pid() AND query NOT LIKE 'LISTEN%'`,
    );
    await expect(restoreBytes(idle.env, sound)).rejects.toThrow('Atrium is running');
  } finally {
    await idle.stop();
  }
});

describe('data of a newer format is refused untouched', () => {
  const LATER = `INSERT INTO migrations (timestamp, name) VALUES (1900000000000, 'Later1900000000000')`;
  const refuse = async (args: string[], storage: Storage) => {
    const before = await everythingIn(storage);
    const { status, stdout, stderr } = await runCommand(args, storage);
    expect([status, stdout + stderr]).toEqual([1, expect.stringMatching(NEWER)]);
    expect(await everythingIn(storage)).toEqual(before);
  };

  let newer: Storage;
  beforeAll(async () => {
    newer = { ...(await freshStorage()), PORT: '0' };
    await restoreBytes(newer, sound);
    await runSql(newer, LATER);
    // Bait for a migration that would be run again.
    await runSql(newer, `DELETE FROM migrations WHERE name LIKE 'PortalTables%'`);
    await runSql(newer, 'DROP TABLE model_calls');
  });

  test.each(
    [
      ['serve'],
      ...(process.env.TEST_DATABASE_URL ? [['worker']] : []),
      ['doctor'],
      ['user', 'add', 'ada'],
      ['backup', join(scratchFolder(), 'never')],
      ['restore', archive],
    ].map((args) => ({ command: args[0], args })),
  )('by $command', ({ args }) => refuse(args, newer));

  test('also when it is only in the log of an SQLite server that was killed', async () => {
    const crashed = await Atrium.start({ DATA_DIR: scratchFolder(), DATABASE_URL: '' });
    await runSql(crashed.env, LATER);
    await crashed.stop('SIGKILL');
    expect(existsSync(join(crashed.dataDir, 'atrium.sqlite-wal'))).toBe(true);
    await refuse(['serve'], crashed.env);
  });
});
