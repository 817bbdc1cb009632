import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Settings } from '@app/config';
import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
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
    if (error.code !== 'ENOENT') throw error;
    return value;
  };
}

/** Files that wait in DATA_DIR/attachments/{user}/{id}/, since nothing goes to Ekuaibao before its user accepts. */
@Injectable()
export class Attachments implements OnModuleInit {
  private readonly root: string;

  constructor({ dataDir }: Settings) {
    this.root = join(dataDir, 'attachments');
  }

  async onModuleInit(): Promise<void> {
    await this.sweep();
    setInterval(() => void this.sweep().catch((error: unknown) => Logger.error(error)), HOUR_MS).unref();
  }

  async add(userId: number, name: string, content: Buffer): Promise<string> {
    const waiting = await readdir(this.pathOf(userId)).catch(orElse([]));
    if (waiting.length >= MAX_WAITING) throw tooManyAttachments(MAX_WAITING);
    const id = randomUUID();
    await mkdir(this.pathOf(userId, id), { recursive: true });
    await writeFile(this.pathOf(userId, id, 'content'), content, { flush: true });
    await writeFile(this.pathOf(userId, id, 'name'), name, { flush: true });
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
    for (const { id } of attachments) await rm(this.pathOf(userId, id), { recursive: true, force: true });
  }

  private async read(userId: number, id: string, part: 'name' | 'content'): Promise<Buffer> {
    const bytes = await readFile(this.pathOf(userId, id, part)).catch(orElse(null));
    if (!bytes) throw attachmentNotFound();
    return bytes;
  }

  private async sweep(): Promise<void> {
    const entries = await readdir(this.root, { withFileTypes: true }).catch(orElse([]));
    for (const user of entries.filter((entry) => entry.isDirectory())) {
      for (const id of await readdir(join(this.root, user.name))) {
        const path = join(this.root, user.name, id);
        const touched = await stat(path).then(({ mtimeMs }) => mtimeMs, Date.now);
        if (Date.now() - touched > KEPT_MS) await rm(path, { recursive: true, force: true });
      }
    }
  }

  private pathOf(userId: number, ...parts: string[]): string {
    return join(this.root, String(userId), ...parts);
  }
}
