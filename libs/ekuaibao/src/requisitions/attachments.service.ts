import { randomUUID } from 'node:crypto';
import { mkdir, readFile, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Settings } from '@app/config';
import { namesIn, PurgeRegistry, removeAll, removeUntouched } from '@app/core';
import { FileFolders, StorageLimit } from '@app/files';
import { Injectable } from '@nestjs/common';
import { attachmentNotFound, tooManyAttachments } from './requisition-errors.js';

const HOUR_MS = 3_600_000;
/** A day longer than a form stays open. */
const KEPT_MS = 8 * 24 * HOUR_MS;
const MAX_WAITING = 100;

export interface Attachment {
  id: string;
  name: string;
}

function orElse<Value>(value: Value): (error: NodeJS.ErrnoException) => Value {
  return (error) => {
    if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
    return value;
  };
}

/** Files that wait in DATA_DIR/attachments/{user}/{id}/, since nothing goes to Ekuaibao before its user accepts. */
@Injectable()
export class Attachments {
  private readonly root: string;

  constructor(
    { dataDir }: Settings,
    purges: PurgeRegistry,
    private readonly folders: FileFolders,
    private readonly limit: StorageLimit,
  ) {
    this.root = join(dataDir, 'attachments');
    purges.register({ name: 'unused attachments', run: () => this.sweep() });
    limit.alsoCount((userId) => this.totalSize(userId));
  }

  async add(userId: number, name: string, content: Buffer): Promise<string> {
    const id = randomUUID();
    await this.folders.withScratch(async (draft) => {
      await mkdir(draft);
      // Flushed here, so that others do not wait for it while it is admitted.
      await writeFile(join(draft, 'content'), content, { flush: true });
      await writeFile(join(draft, 'name'), name, { flush: true });
      await this.limit.admit(userId, content.length, async () => {
        if ((await namesIn(this.pathOf(userId))).length >= MAX_WAITING) throw tooManyAttachments(MAX_WAITING);
        await this.folders.place(draft, this.pathOf(userId, id));
      });
    });
    return id;
  }

  async describe(userId: number, id: string): Promise<Attachment> {
    return { id, name: (await this.read(userId, id, 'name')).toString() };
  }

  contentOf(userId: number, id: string): Promise<Buffer> {
    return this.read(userId, id, 'content');
  }

  /** Starts their time anew. */
  async keep(userId: number, attachments: Attachment[]): Promise<void> {
    const now = new Date();
    for (const { id } of attachments) await utimes(this.pathOf(userId, id), now, now).catch(orElse(null));
  }

  async remove(userId: number, attachments: Attachment[]): Promise<void> {
    for (const { id } of attachments) await removeAll(this.pathOf(userId, id));
  }

  private async read(userId: number, id: string, part: 'name' | 'content'): Promise<Buffer> {
    const bytes = await readFile(this.pathOf(userId, id, part)).catch(orElse(null));
    if (!bytes) throw attachmentNotFound();
    return bytes;
  }

  private async totalSize(userId: number): Promise<number> {
    const ids = await namesIn(this.pathOf(userId));
    const files = await Promise.all(
      ids.map((id) => stat(this.pathOf(userId, id, 'content')).catch(orElse(null))),
    );
    return files.reduce((total, file) => total + (file?.size ?? 0), 0);
  }

  private async sweep(): Promise<number> {
    let removed = 0;
    for (const user of await namesIn(this.root))
      removed += await removeUntouched(join(this.root, user), KEPT_MS);
    return removed;
  }

  private pathOf(userId: number, ...parts: string[]): string {
    return join(this.root, String(userId), ...parts);
  }
}
