import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Settings } from '@app/config';
import { Injectable } from '@nestjs/common';
import type { Result } from '../analyst.contract.js';

/** Keeps the rows of long Python results. Unlike a query, a block cannot be run again by itself for a download. */
@Injectable()
export class PythonRows {
  constructor(private readonly settings: Settings) {}

  async keep(userId: number, taskId: string, resultId: string, rows: Result['rows']): Promise<void> {
    const path = this.pathOf(userId, taskId, resultId);
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(path, JSON.stringify(rows));
  }

  /** Fewer than `row_count` when the result was too long to keep, which its warnings say. */
  async whole(userId: number, taskId: string, result: Result): Promise<Result['rows']> {
    if (result.rows.length === result.row_count) return result.rows;
    return JSON.parse(await readFile(this.pathOf(userId, taskId, result.id), 'utf8')) as Result['rows'];
  }

  private pathOf(userId: number, taskId: string, resultId: string): string {
    return join(this.settings.dataDir, 'python_results', String(userId), taskId, `${resultId}.json`);
  }
}
