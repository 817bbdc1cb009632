import { PURGE_BATCH } from '@app/core';
import type { EntityManager, EntityTarget, FindOptionsWhere, ObjectLiteral } from 'typeorm';

/** Deletes some of the matching rows, and returns how many. The two databases share no DELETE with a LIMIT. */
export async function deleteBatch<Row extends ObjectLiteral>(
  db: EntityManager,
  entity: EntityTarget<Row>,
  where: FindOptionsWhere<Row> | FindOptionsWhere<Row>[],
): Promise<number> {
  const rows = await db.find(entity, { where, take: PURGE_BATCH });
  await db.remove(entity, rows);
  return rows.length;
}
