import type { DataSourceOptions } from 'typeorm';
import { isOutage } from './outage.js';

/** By the code of the error, or its message where the driver gives it none. */
const REMEDIES: [RegExp, string][] = [
  [/^(28|SASL)/, 'Correct the user and the password, and see that pg_hba.conf admits this machine.'],
  [/^3D000/, 'Correct the name of the database, or make it with CREATE DATABASE.'],
  [/^(42501|3F000)/, 'Make the user the owner of the database.'],
  [/^25006/, 'It takes no writes. Name the primary server.'],
  [/SSL|CERT/, "Correct sslmode in the address, or give the server's CA with sslrootcert."],
  [/^SQLITE_(NOTADB|CORRUPT)/, 'The file is damaged. Move it aside, and run `atrium restore`.'],
  [/^SQLITE_(CANTOPEN|READONLY)/, 'Let the user who runs Atrium write the file and its folder.'],
];
const UNREACHABLE = 'See that PostgreSQL is running, and that its host and port are right.';

/** For whoever starts Atrium: names the setting, the cause and the remedy. Any other error is returned as it is. */
export function explainUnusable(error: unknown, options: DataSourceOptions): unknown {
  if (!(error instanceof Error)) return error;
  const { code, message } = error as NodeJS.ErrnoException;
  const remedy = isOutage(error) ? UNREACHABLE : REMEDIES.find(([sign]) => sign.test(code ?? message))?.[1];
  if (!remedy) return error;
  const which = options.type === 'postgres' ? 'of DATABASE_URL' : `in DATA_DIR, ${String(options.database)},`;
  return new Error(`The database ${which} cannot be used (${message || code}). ${remedy}`, { cause: error });
}
