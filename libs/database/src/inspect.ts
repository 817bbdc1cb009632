import { existsSync } from 'node:fs';
import type { Settings } from '@app/config';
import type { QueryRunner } from 'typeorm';
import { connectionOptions, sqliteFile } from './connection.js';
import { looking, migrationsOf, readableFormat } from './format.js';
import { explainUnusable } from './unusable.js';

export interface Inspection {
  format: number;
  latestFormat: number;
}

/** Changes nothing. Undefined before the first start. Throws, with the remedy, if Atrium could not work on this database. */
export async function inspectDatabase(settings: Settings): Promise<Inspection | undefined> {
  if (!settings.databaseUrl && !existsSync(sqliteFile(settings))) return undefined;
  const options = connectionOptions(settings);
  try {
    return await looking(options, async (runner) => {
      const { length: format } = await readableFormat(runner);
      await (settings.databaseUrl ? confirmWritable(runner) : confirmWhole(runner));
      return format > 0 ? { format, latestFormat: migrationsOf(options).length } : undefined;
    });
  } catch (error) {
    throw explainUnusable(error, options);
  }
}

/** With the code that the database itself would give at the first write or read. */
const fault = (code: string, message: string): Error => Object.assign(new Error(message), { code });

async function confirmWritable(runner: QueryRunner): Promise<void> {
  const [{ may_create, may_queue, read_only }] = (await runner.query(
    `SELECT has_schema_privilege(current_schema(), 'CREATE') AS may_create,
            to_regnamespace('bullmq') IS NOT NULL OR has_database_privilege(current_database(), 'CREATE') AS may_queue,
            current_setting('transaction_read_only')::boolean AS read_only`,
  )) as [{ may_create: boolean | null; may_queue: boolean; read_only: boolean }];
  if (read_only) throw fault('25006', 'it is read-only');
  if (!may_create) throw fault('42501', 'the user may not create tables');
  if (!may_queue) throw fault('42501', "the user may not create the queue's schema, bullmq");
}

async function confirmWhole(runner: QueryRunner): Promise<void> {
  const [{ quick_check }] = (await runner.query('PRAGMA quick_check(1)')) as [{ quick_check: string }];
  if (quick_check !== 'ok') throw fault('SQLITE_CORRUPT', quick_check.replaceAll('\n', ' '));
}
