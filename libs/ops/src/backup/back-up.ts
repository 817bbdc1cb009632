import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { constants, createGzip } from 'node:zlib';
import type { Settings } from '@app/config';
import { VERSION } from '@app/core';
import { type Row, type Snapshot, withSnapshot } from '@app/database';
import { dataFiles, originalsOf, unlessGone } from './data-files.js';
import { FILES, MANIFEST, type Manifest, type Summary, TABLES } from './layout.js';
import { type Entry, pack, textEntry } from './pack.js';

/** A tar needs an entry's size beforehand, so a table goes in parts that fit in memory. */
const PART_LENGTH = 4_000_000;

/**
 * Writes the database as it is at one moment, and then the files. A file is in place before the row that refers
 * to it, and stays for as long as that row needs it, so this order misses none.
 */
export async function backUp(settings: Settings, output: Writable): Promise<Summary> {
  if (!existsSync(settings.dataDir)) {
    throw new Error(
      `There is no data at ${settings.dataDir}. Run this where the server runs, or set DATA_DIR.`,
    );
  }
  return withSnapshot(settings, async (snapshot, release) => {
    const backup = new Backup(settings.dataDir, snapshot, release);
    await pipeline(pack(backup.entries()), createGzip({ level: constants.Z_BEST_SPEED }), output);
    return backup.summary;
  });
}

class Backup {
  readonly summary: Summary;
  /** The originals of the uploads that nobody has deleted. */
  private readonly expected = new Set<string>();

  constructor(
    private readonly dataDir: string,
    private readonly snapshot: Snapshot,
    private readonly release: () => Promise<void>,
  ) {
    const created_at = new Date(Date.now()).toISOString();
    this.summary = { format: snapshot.format.length, created_at, rows: 0, files: 0, warnings: [] };
  }

  async *entries(): AsyncGenerator<Entry> {
    const { format: migrations, counters, tables } = this.snapshot;
    const { format, created_at } = this.summary;
    const manifest: Manifest = { format, migrations, atrium: VERSION, created_at, counters };
    yield textEntry(MANIFEST, JSON.stringify(manifest, null, 2));
    for (const { name, pages } of tables) yield* this.parts(name, pages());
    await this.release();
    yield* this.files();
  }

  private async *parts(table: string, pages: AsyncIterable<Row[]>): AsyncGenerator<Entry> {
    let count = 0;
    const part = (lines: string): Entry =>
      textEntry(`${TABLES}${table}/${String(++count).padStart(6, '0')}.jsonl`, lines);

    let lines = '';
    for await (const rows of pages) {
      this.summary.rows += rows.length;
      if (table === 'files') for (const path of originalsOf(rows)) this.expected.add(path);
      for (const row of rows) {
        lines += `${JSON.stringify(row)}\n`;
        if (lines.length < PART_LENGTH) continue;
        yield part(lines);
        lines = '';
      }
    }
    if (lines) yield part(lines);
  }

  private async *files(): AsyncGenerator<Entry> {
    const missing = new Set(this.expected);
    for await (const path of dataFiles(this.dataDir)) {
      const file = await open(join(this.dataDir, path)).catch(unlessGone);
      if (!file) continue;
      try {
        const { size, mtime } = await file.stat();
        // A log may grow meanwhile.
        const content = size > 0 ? file.createReadStream({ end: size - 1, autoClose: false }) : [];
        yield { path: FILES + path, size, mtime, content };
      } finally {
        await file.close();
      }
      this.summary.files++;
      missing.delete(path);
    }

    if (missing.size > 0 && missing.size === this.expected.size) {
      throw new Error(`None of the database's uploads is in ${this.dataDir}. Set DATA_DIR to the server's.`);
    }
    for (const path of missing) this.summary.warnings.push(`The upload ${path} is missing from DATA_DIR.`);
  }
}
