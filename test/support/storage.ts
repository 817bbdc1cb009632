import { randomUUID } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';

/** A new folder that is removed when the test run ends. */
export function scratchFolder() {
  return mkdtempSync(join(process.env.TEST_SCRATCH!, 'case-'));
}

/** Settings for an empty store: SQLite, or a new PostgreSQL database when a server is named. */
export async function freshStorage(server = process.env.TEST_DATABASE_URL): Promise<Record<string, string>> {
  const DATA_DIR = scratchFolder();
  if (!server) return { DATA_DIR };

  const name = `atrium_${randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(server);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`);
  await client.end();
  return { DATA_DIR, DATABASE_URL: new URL(`/${name}`, server).href };
}
