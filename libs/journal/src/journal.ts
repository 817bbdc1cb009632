import { appendFile, mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Settings } from '@app/config';
import { Injectable, Logger, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import PQueue from 'p-queue';
import { redact } from './redact.js';

const BOOKS = ['llm_logs', 'code_logs', 'chat_logs'] as const;
type Book = (typeof BOOKS)[number];

const DAY_MS = 86_400_000;
const MAX_UNWRITTEN = 10_000;

const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** The daily JSONL logs under DATA_DIR. Writing never delays or fails the work that is logged. */
@Injectable()
export class Journal implements OnModuleInit, OnApplicationShutdown {
  private readonly logger = new Logger(Journal.name);
  private readonly writes = new PQueue({ concurrency: 1 });
  private purgeTimer: NodeJS.Timeout | undefined;

  constructor(private readonly settings: Settings) {}

  write(book: Book, record: object): void {
    const now = Date.now();
    this.later(async () => {
      const { secrets, dataDir } = this.settings;
      const line = JSON.stringify({ time: new Date(now).toISOString(), ...record }, (_key, value: unknown) =>
        typeof value === 'string' ? redact(value, secrets) : value,
      );
      await mkdir(join(dataDir, book), { recursive: true });
      await appendFile(join(dataDir, book, `${dayOf(now)}.jsonl`), `${line}\n`, { mode: 0o600 });
    });
  }

  onModuleInit(): void {
    const purge = (): void => this.later(() => this.removeExpired());
    purge();
    this.purgeTimer = setInterval(purge, DAY_MS / 24).unref();
  }

  async onApplicationShutdown(): Promise<void> {
    clearInterval(this.purgeTimer);
    await this.writes.onIdle();
  }

  private async removeExpired(): Promise<void> {
    const oldestKept = dayOf(Date.now() - this.settings.log.retentionDays * DAY_MS);
    for (const book of BOOKS) {
      const folder = join(this.settings.dataDir, book);
      const names = await readdir(folder).catch(() => []);
      const expired = names.filter((name) => /^\d{4}-\d\d-\d\d\.jsonl$/.test(name) && name < oldestKept);
      for (const name of expired) await rm(join(folder, name), { force: true });
    }
  }

  private later(job: () => Promise<void>): void {
    if (this.writes.size >= MAX_UNWRITTEN) {
      this.logger.warn('A log record was dropped because the disk is not keeping up');
      return;
    }
    this.writes.add(job).catch((error: unknown) => this.logger.error(error));
  }
}
