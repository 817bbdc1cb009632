import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parseJson } from '@app/core';
import type { Row, Snapshot } from '@app/database';
import { rowSchema, TABLES } from './layout.js';
import { damaged, pathsUnder, type Unpacked } from './unpack.js';

/** The rows of an unpacked backup, a part at a time. */
export class UnpackedTables {
  rows = 0;
  readonly warnings = new Set<string>();

  constructor(
    private readonly unpacked: Unpacked,
    private readonly database: { takesNul: boolean },
  ) {}

  all(): Snapshot['tables'] {
    const names = new Set(pathsUnder(TABLES, this.unpacked).map(dirname));
    return [...names].map((name) => ({ name, pages: () => this.pages(name) }));
  }

  private async *pages(table: string): AsyncGenerator<Row[]> {
    const prefix = `${TABLES}${table}/`;
    for (const part of pathsUnder(prefix, this.unpacked)) {
      const lines = (await readFile(join(this.unpacked.folder, prefix, part), 'utf8')).trimEnd().split('\n');
      const { data: rows } = rowSchema.array().safeParse(lines.map((line) => parseJson(line)));
      if (!rows) throw damaged(`a line of ${prefix}${part} is not a row`);
      this.rows += rows.length;
      if (!this.database.takesNul) for (const row of rows) this.replaceNul(table, row);
      yield rows;
    }
  }

  private replaceNul(table: string, row: Row): void {
    for (const [column, value] of Object.entries(row)) {
      if (typeof value !== 'string' || !value.includes('\0')) continue;
      row[column] = value.replaceAll('\0', '\uFFFD');
      this.warnings.add(`${table}.${column} held a NUL, which PostgreSQL cannot store. It is now U+FFFD.`);
    }
  }
}
