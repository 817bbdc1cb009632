import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Settings } from '@app/config';
import { namesIn, PURGE_BATCH, PurgeRegistry, removeAll } from '@app/core';
import { FileFolders } from '@app/files';
import { TaskPurge } from '@app/tasks';
import { Injectable } from '@nestjs/common';
import type { Result } from '../analyst.contract.js';

/** Keeps the rows of long Python results. Unlike a query, a block cannot be run again by itself for a download. */
@Injectable()
export class PythonRows {
  private readonly root: string;

  constructor(
    { dataDir }: Settings,
    purges: PurgeRegistry,
    private readonly folders: FileFolders,
    private readonly tasks: TaskPurge,
  ) {
    this.root = join(dataDir, 'python_results');
    purges.register({ name: 'Python results', run: () => this.removeUnneeded() });
  }

  keep(userId: number, taskId: string, resultId: string, rows: Result['rows']): Promise<void> {
    return this.folders.withScratch(async (draft) => {
      await writeFile(draft, JSON.stringify(rows));
      await this.folders.place(draft, this.pathOf(userId, taskId, resultId));
    });
  }

  /** Fewer than `row_count` when the result was too long to keep, which its warnings say. */
  async whole(userId: number, taskId: string, result: Result): Promise<Result['rows']> {
    if (result.rows.length === result.row_count) return result.rows;
    return JSON.parse(await readFile(this.pathOf(userId, taskId, result.id), 'utf8')) as Result['rows'];
  }

  private async removeUnneeded(): Promise<number> {
    let removed = 0;
    for (const user of await namesIn(this.root)) {
      const taskIds = await namesIn(join(this.root, user));
      while (taskIds.length > 0) {
        const unneeded = await this.tasks.withoutResult(taskIds.splice(0, PURGE_BATCH));
        for (const taskId of unneeded) await removeAll(join(this.root, user, taskId));
        removed += unneeded.length;
      }
    }
    return removed;
  }

  private pathOf(userId: number, taskId: string, resultId: string): string {
    return join(this.root, String(userId), taskId, `${resultId}.json`);
  }
}
