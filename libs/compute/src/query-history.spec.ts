import { PurgeRegistry } from '@app/core';
import { Database } from '@app/database';
import { expect, test } from '@jest/globals';
import { DataSource } from 'typeorm';
import { QueryHistory } from './query-history.store.js';
import { QueryRun } from './query-run.entity.js';

test("a user's latest 200 queries are kept, whatever others run", async () => {
  const source = new DataSource({
    type: 'better-sqlite3',
    database: ':memory:',
    entities: [QueryRun],
    synchronize: true,
  });
  const history = new QueryHistory(new PurgeRegistry(), new Database(await source.initialize()));
  const add = (ownerId: number, ranAt: number) =>
    history.add({
      ownerId,
      ranAt,
      fileIds: [],
      sessionId: null,
      sql: 'SELECT 1',
      durationMs: 1,
      errorCode: null,
    });

  await add(2, 0);
  await Promise.all(Array.from({ length: 205 }, (_, at) => add(1, at + 1)));

  const kept = await history.list(1);
  expect([kept.length, kept[0]!.ranAt, kept.at(-1)!.ranAt]).toEqual([200, 205, 6]);
  expect(await history.list(2)).toHaveLength(1);
  await source.destroy();
});
