import { access, constants } from 'node:fs/promises';
import { Settings } from '@app/config';
import { AppError, type Phrase } from '@app/core';
import { Database } from '@app/database';
import { Shutdown, shuttingDown } from '@app/http';
import { Injectable } from '@nestjs/common';
import { promptly } from '../promptly.js';

/** Models and integrations do not count: Atrium is of use without them, and every replica would fail alike. */
@Injectable()
export class Readiness {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly shutdown: Shutdown,
  ) {}

  /** Anybody may ask, so a refusal names no path or address. */
  async confirm(): Promise<void> {
    if (this.shutdown.signal.aborted) throw shuttingDown();
    await Promise.all([
      need(
        this.database.run((db) => db.query('SELECT 1')),
        'DATABASE_UNAVAILABLE',
        {
          en: 'The database does not answer.',
          zh: '数据库没有响应。',
        },
      ),
      need(access(this.settings.dataDir, constants.W_OK | constants.X_OK), 'DATA_DIR_UNAVAILABLE', {
        en: 'The data folder is missing, or cannot be written.',
        zh: '数据目录不存在或无法写入。',
      }),
    ]);
  }
}

async function need(probe: Promise<unknown>, code: string, text: Phrase): Promise<void> {
  await promptly(probe).catch((cause: unknown) => {
    throw new AppError('unavailable', code, text, { cause });
  });
}
