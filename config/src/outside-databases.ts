import { parse, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { z } from 'zod';

/** What the database context calls a user's own tables. */
export const OWN_DATABASE = 'files';

export interface OutsideDatabase {
  name: string;
  engine: 'sqlite' | 'postgresql';
  /** An absolute path, or a URL that may hold a password. */
  address: string;
}

/** No message quotes an entry, for the password's sake. */
export const outsideDatabases = z.string().transform((text, context) => {
  const databases: OutsideDatabase[] = [];
  for (const [index, entry] of text.split(',').entries()) {
    if (!entry.trim()) continue;
    const database = databaseOf(entry.trim());
    const taken = [OWN_DATABASE, ...databases.map(({ name }) => name)];
    if (!database) context.addIssue(`entry ${index + 1} must be a postgres:// URL or a SQLite file's path`);
    else if (taken.includes(database.name))
      context.addIssue(`entry ${index + 1} needs a name of its own, written as name=address`);
    else databases.push(database);
  }
  return databases;
});

export const passwordsOf = ({ engine, address }: OutsideDatabase): string[] =>
  engine === 'sqlite' ? [] : passwordsIn(address);

/** PostgreSQL takes a password in either of two places, and its errors would quote it decoded. */
export function passwordsIn(address: string): string[] {
  const { password, searchParams } = new URL(address);
  return [...new Set([password, unescape(password), ...searchParams.getAll('password')])];
}

function databaseOf(entry: string): OutsideDatabase | undefined {
  const [, name, address = ''] = /^(?:([\p{L}\p{N}_-]+)\s*=\s*)?(.*)$/su.exec(entry) ?? [];
  if (/^postgres(ql)?:\/\//.test(address)) {
    if (!URL.canParse(address)) return undefined;
    return {
      name: name ?? (new URL(address).pathname.slice(1) || 'postgres'),
      engine: 'postgresql',
      address,
    };
  }
  const path = address.replace(/^sqlite:(\/\/)?/, '');
  if (!path || path.includes('://')) return undefined;
  return { name: name ?? parse(path).name, engine: 'sqlite', address: resolve(path) };
}
