import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '@app/config';
import type { DataSourceOptions } from 'typeorm';
import { SnakeCaseColumns } from './columns.js';
import { FirstTables1798156800000 } from './migrations/1798156800000-first-tables.js';
import { ExpenseTables1798243200000 } from './migrations/1798243200000-expense-tables.js';
import { CompanyIdentities1798286400000 } from './migrations/1798286400000-company-identities.js';
import { CollegeTables1798329600000 } from './migrations/1798329600000-college-tables.js';
import { ContextTables1798416000000 } from './migrations/1798416000000-context-tables.js';
import { PortalTables1798502400000 } from './migrations/1798502400000-portal-tables.js';
import { AuditLog1798588800000 } from './migrations/1798588800000-audit-log.js';
import { PurgeMarks1798592400000 } from './migrations/1798592400000-purge-marks.js';
import { SqliteRollback } from './sqlite-rollback.js';

/** A restore knows a running Atrium by this. Each process holds one such connection for good, to listen. */
export const APPLICATION_NAME = 'atrium';

export const SQLITE_NAME = 'atrium.sqlite';

export const sqliteFile = ({ dataDir }: Settings): string => join(dataDir, SQLITE_NAME);

export function connectionOptions(settings: Settings): DataSourceOptions {
  const shared = {
    namingStrategy: new SnakeCaseColumns(),
    migrations: [
      FirstTables1798156800000,
      ExpenseTables1798243200000,
      CompanyIdentities1798286400000,
      CollegeTables1798329600000,
      ContextTables1798416000000,
      PortalTables1798502400000,
      AuditLog1798588800000,
      PurgeMarks1798592400000,
    ],
  };
  mkdirSync(settings.dataDir, { recursive: true, mode: 0o700 });
  return settings.databaseUrl
    ? {
        ...shared,
        type: 'postgres',
        url: settings.databaseUrl,
        applicationName: APPLICATION_NAME,
        connectTimeoutMS: 15_000,
        extra: { keepAlive: true, keepAliveInitialDelayMillis: 10_000 },
      }
    : {
        ...shared,
        type: 'better-sqlite3',
        database: sqliteFile(settings),
        enableWAL: true,
        subscribers: [SqliteRollback],
        // What is purged would otherwise stay readable in the file's free pages.
        prepareDatabase: (db: { pragma(text: string): unknown }) => void db.pragma('secure_delete = ON'),
      };
}
