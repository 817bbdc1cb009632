import { setTimeout as sleep } from 'node:timers/promises';
import { Settings } from '@app/config';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { DataSource, EntityManager } from 'typeorm';
import { until } from '../../../test/support/fixtures.js';
import { freshStorage, scratchFolder } from '../../../test/support/storage.js';
import { connectionOptions } from './connection.js';
import { Database } from './database.js';
import { openDatabase } from './open.js';
import { StoredValue } from './stored-value.entity.js';
import { StoredValues } from './stored-values.store.js';

const onPostgres = process.env.TEST_DATABASE_URL ? test : test.skip;

let source: DataSource;
let database: Database;
let values: StoredValues;

beforeAll(async () => {
  const options = connectionOptions(new Settings(await freshStorage()));
  source = await openDatabase({ ...options, entities: [StoredValue] });
  database = new Database(source);
  values = new StoredValues(database);
});
afterAll(() => source.destroy());

const writeThenFail = (name: string) =>
  database.transaction(async () => {
    await values.set(name, 1);
    await sleep(5);
    throw new Error('undo');
  });

test('a rollback takes no other write with it, and nobody sees its rows', async () => {
  const failing = writeThenFail('undone').catch(() => 'failed');
  await sleep(1);
  const [seen] = await Promise.all([
    values.get('undone'),
    values.set('plain', 1),
    database.transaction(() => values.set('committed', 1)),
  ]);

  expect(await failing).toBe('failed');
  expect(seen).toBeUndefined();
  expect(await Promise.all(['undone', 'plain', 'committed'].map((name) => values.get(name)))).toEqual([
    undefined,
    1,
    1,
  ]);
});

test('of 200 overlapping transactions, exactly those that succeed are kept', async () => {
  const numbers = [...Array(200).keys()];
  const fails = (n: number) => n % 4 === 0;
  await Promise.allSettled(
    numbers.map((n) =>
      fails(n) ? writeThenFail(`n${n}`) : database.transaction(() => values.set(`n${n}`, n)),
    ),
  );

  const stored = await Promise.all(numbers.map((n) => values.get(`n${n}`)));
  expect(stored).toEqual(numbers.map((n) => (fails(n) ? undefined : n)));
});

test('what a transaction has read still holds when it writes', async () => {
  // On PostgreSQL a second `Database` stands for another replica. SQLite would block this process while it waits.
  const doors = source.options.type === 'postgres' ? [database, new Database(source)] : [database];
  const count = (door: Database) => {
    const stored = new StoredValues(door);
    return door.transaction(async () => stored.set('count', Number((await stored.get('count')) ?? 0) + 1));
  };
  await Promise.all([...Array(20).keys()].flatMap(() => doors.map(count)));

  expect(await values.get('count')).toBe(20 * doors.length);
});

onPostgres('PostgreSQL is told to end any transaction whose process has gone silent', async () => {
  const limit = (db: EntityManager) => db.query('SHOW idle_in_transaction_session_timeout');
  const limits = await Promise.all([database.transaction(limit), database.transactionOutOfTurn(limit)]);

  expect(limits.flat().flatMap(Object.values)).toEqual(['30s', '30s']);
});

onPostgres('a statement in a transaction whose connection has gone meets an outage', async () => {
  const cutOff = database.transaction(async (db) => {
    await db.query('SELECT pg_terminate_backend(pg_backend_pid())').catch(() => undefined);
    await until(() => db.queryRunner!.isReleased);
    await db.query('SELECT 1');
  });

  await expect(cutOff).rejects.toMatchObject({ code: 'DATABASE_UNAVAILABLE' });
});

test('an inner transaction and its callback share the fate of the outer one', async () => {
  let called = false;
  const outer = database.transaction(async () => {
    await database.transaction(() => values.set('inner', 1));
    database.afterCommit(() => (called = true));
    throw new Error('undo');
  });

  await expect(outer).rejects.toThrow('undo');
  expect([await values.get('inner'), called]).toEqual([undefined, false]);
});

test('work that outlives the transaction it began in does not join the next one', async () => {
  let late = Promise.resolve();
  await database.transaction(async () => {
    await values.set('early', 1);
    late = sleep(2).then(() => values.set('late', 1));
  });
  await Promise.allSettled([writeThenFail('next'), late]);

  expect(await values.get('late')).toBe(1);
});

test('the migrations run down and up again', async () => {
  const hasUsers = () => source.query('SELECT 1 FROM users').then(Boolean, () => false);
  for (let left = source.migrations.length; left > 0; left--) await source.undoLastMigration();
  expect(await hasUsers()).toBe(false);
  await source.runMigrations();
  expect(await hasUsers()).toBe(true);
});

test('after SQLite has rolled back by itself for lack of room, later transactions are real ones', async () => {
  const options = {
    ...connectionOptions(new Settings({ DATA_DIR: scratchFolder() })),
    entities: [StoredValue],
  };
  const [writer, reader] = [await openDatabase(options), await openDatabase(options)];
  const door = new Database(writer);
  const stored = new StoredValues(door);
  await writer.query('PRAGMA max_page_count = 200');

  const tooMuch = door.transaction((db) =>
    db.query("INSERT INTO stored_values VALUES ('big', zeroblob(2000000))"),
  );
  await expect(tooMuch).rejects.toMatchObject({ code: 'SQLITE_FULL' });
  await expect(door.transaction(() => Promise.reject(new Error('undo')))).rejects.toThrow('undo');
  await door.transaction(() => stored.set('later', 1));

  expect(await new StoredValues(new Database(reader)).get('later')).toBe(1);
  await Promise.all([writer.destroy(), reader.destroy()]);
});
