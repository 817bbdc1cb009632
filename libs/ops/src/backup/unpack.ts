import { createHash } from 'node:crypto';
import { closeSync, fsyncSync, futimesSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { parseJson } from '@app/core';
import { Parser, type ReadEntry } from 'tar';
import { isKept } from './data-files.js';
import {
  CHECKSUMS,
  checksumsSchema,
  FILES,
  formatSchema,
  MANIFEST,
  type Manifest,
  manifestSchema,
} from './layout.js';

const TABLE_PART = /^tables\/\w+\/\d+\.jsonl$/;

export interface Unpacked {
  folder: string;
  manifest: Manifest;
  /** By path, in the archive's order. */
  checksums: Map<string, string>;
}

export const pathsUnder = (prefix: string, { checksums }: Unpacked): string[] =>
  [...checksums.keys()].filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));

export const damaged = (why: string): Error =>
  new Error(`The backup is damaged: ${why}. Nothing was changed.`);

const notABackup = (): Error =>
  new Error('This is not a backup that `atrium backup` made. Nothing was changed.');

/** Unpacks a backup into an empty folder, and returns only if all of it is there and sound. */
export async function unpack(
  input: Readable,
  folder: string,
  checkFormat: (migrations: string[]) => void,
): Promise<Unpacked> {
  const checksums = new Map<string, string>();
  const jsonAt = (path: string): unknown => parseJson(readFileSync(join(folder, path), 'utf8'));

  const take = (entry: ReadEntry): void => {
    const { path } = entry;
    if (checksums.size === 0 && path !== MANIFEST) throw notABackup();
    checkEntry(entry);
    if (checksums.has(path)) throw damaged(`it holds ${path} twice`);
    save(entry, join(folder, path), (checksum) => {
      checksums.set(path, checksum);
      if (path !== MANIFEST) return;
      const { data } = formatSchema.safeParse(jsonAt(MANIFEST));
      if (!data) throw notABackup();
      checkFormat(data.migrations);
    });
  };
  await readEntries(input, take).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'Z_BUF_ERROR') throw damaged('it is cut off');
    if (!/^(Z|TAR)_/.test(error.code ?? '')) throw error;
    throw /header check/.test(error.message) || (checksums.size === 0 && error.code!.startsWith('TAR'))
      ? notABackup()
      : damaged(error.message);
  });

  if (!checksums.delete(CHECKSUMS)) throw damaged('it is cut off');
  compare(checksums, checksumsSchema.safeParse(jsonAt(CHECKSUMS)).data ?? {});
  const { data: manifest } = manifestSchema.safeParse(jsonAt(MANIFEST));
  if (!manifest) throw damaged(`its ${MANIFEST} is not valid`);
  return { folder, manifest, checksums };
}

/** Entries are handled synchronously, so what `take` throws ends the reading, and nothing piles up in memory. */
function readEntries(input: Readable, take: (entry: ReadEntry) => void): Promise<void> {
  const parser = new Parser({ strict: true, onReadEntry: take }).on('ignoredEntry', checkEntry);
  const parsing = new Writable({
    write: (chunk: Buffer, _encoding, done) => done(thrownBy(() => parser.write(chunk))),
    final: (done) => done(thrownBy(() => parser.end())),
  });
  parser.on('error', (error: Error) => parsing.destroy(error));
  return pipeline(input, createGunzip(), parsing);
}

function thrownBy(work: () => unknown): Error | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    return error as Error;
  }
}

function checkEntry({ path, type }: ReadEntry): void {
  if (type !== 'File') throw damaged(`${path} is not a plain file`);
  if (path.split(/[/\\]/).some((part) => ['', '.', '..'].includes(part))) {
    throw damaged(`the path ${path} leaves the data folder`);
  }
  const belongs = path.startsWith(FILES)
    ? isKept(path.slice(FILES.length))
    : path === MANIFEST || path === CHECKSUMS || TABLE_PART.test(path);
  if (!belongs) throw damaged(`${path} does not belong in it`);
}

function save(entry: ReadEntry, path: string, done: (checksum: string) => void): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const file = openSync(path, 'wx', 0o600);
  const hash = createHash('sha256');
  entry.on('data', (chunk) => {
    hash.update(chunk);
    writeFileSync(file, chunk);
  });
  entry.on('end', () => {
    if (entry.mtime) futimesSync(file, entry.mtime, entry.mtime);
    fsyncSync(file);
    closeSync(file);
    done(hash.digest('hex'));
  });
}

function compare(found: Map<string, string>, listed: Record<string, string>): void {
  for (const path of Object.keys(listed)) if (!found.has(path)) throw damaged(`${path} is missing`);
  for (const [path, checksum] of found) {
    if (listed[path] !== checksum) throw damaged(`${path} does not match its checksum`);
  }
}
