import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Settings } from '@app/config';
import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import PQueue from 'p-queue';
import { appendLine } from './append-line.js';
import { redact } from './redact.js';

export const BOOKS = ['llm_logs', 'code_logs', 'chat_logs'] as const;
type Book = (typeof BOOKS)[number];

const MAX_UNWRITTEN = 10_000;

export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** The daily JSONL logs under DATA_DIR. Writing never delays or fails the work that is logged. */
@Injectable()
export class Journal implements OnApplicationShutdown {
  private readonly logger = new Logger(Journal.name);
  private readonly writes = new PQueue({ concurrency: 1 });

  constructor(private readonly settings: Settings) {}

  write(book: Book, record: object): void {
    const now = Date.now();
    this.later(async () => {
      const { secrets, dataDir } = this.settings;
      const line = JSON.stringify({ time: new Date(now).toISOString(), ...record }, (_key, value: unknown) =>
        typeof value === 'string' ? redact(value, secrets) : value,
      );
      await mkdir(join(dataDir, book), { recursive: true });
      await appendLine(join(dataDir, book, `${dayOf(now)}.jsonl`), line);
    });
  }

  async onApplicationShutdown(): Promise<void> {
    await this.writes.onIdle();
  }

  private later(job: () => Promise<void>): void {
    if (this.writes.size >= MAX_UNWRITTEN) {
      this.logger.warn('A log record was dropped because the disk is not keeping up');
      return;
    }
    this.writes.add(job).catch((error: unknown) => this.logger.error(error));
  }
}
