import { Settings } from '@app/config';
import { AppError, type Provider } from '@app/core';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { DateTime } from 'luxon';
import { ModelCalls } from './model-calls.store.js';
import type { ModelRequest } from './model-request.js';
import { countPromptTokens } from './tokens.js';

export const TOKEN_LIMIT = 'TOKEN_LIMIT';

/** Holds each user to USER_DAILY_TOKENS. The day is that of the server's time zone, as in the usage report. */
@Injectable()
export class TokenLimit {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly calls: ModelCalls,
  ) {}

  async today(userId: number): Promise<{ used: number; resetsAt: DateTime<true> }> {
    const now = DateTime.now();
    const used = await this.calls.tokensSince(userId, now.startOf('day').toMillis());
    return { used, resetsAt: now.plus({ days: 1 }).startOf('day') };
  }

  async check(userId: number): Promise<void> {
    const limit = this.settings.userLimits.dailyTokens;
    if (limit === Infinity) return;
    const { used, resetsAt } = await this.today(userId);
    if (used >= limit) throw limitReached(limit, used, resetsAt);
  }

  /**
   * Lets a call begin, and counts its prompt at once, so that calls sent together cannot all take the last of the
   * tokens. Returns the row to replace when the cost is known, or nothing where no limit applies.
   */
  async book({ userId, messages }: ModelRequest, provider: Provider): Promise<number | undefined> {
    if (userId === null || this.settings.userLimits.dailyTokens === Infinity) return undefined;
    const estimate = { promptTokens: countPromptTokens(messages), completionTokens: 0, estimated: true };
    return this.database.transaction(async () => {
      await this.check(userId);
      return this.calls.add({ userId, provider, ...estimate, createdAt: Date.now() });
    });
  }
}

function limitReached(limit: number, used: number, resetsAt: DateTime): AppError {
  const [most, spent] = [limit, used].map((count) => count.toLocaleString('en'));
  const time = resetsAt.toFormat("yyyy-MM-dd HH:mm 'UTC'ZZ", { locale: 'en' });
  return new AppError('too_fast', TOKEN_LIMIT, {
    en: `You have used ${spent} model tokens today, and your daily limit is ${most}. Wait until ${time}, or ask an admin to raise the limit. What needs no model still works.`,
    zh: `你今天已使用 ${spent} 个模型 token，每日上限为 ${most}。请等到 ${time}，或请管理员提高上限。不需要模型的功能仍可使用。`,
  });
}
