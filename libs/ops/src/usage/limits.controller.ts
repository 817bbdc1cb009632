import { CurrentCaller } from '@app/accounts';
import { Settings } from '@app/config';
import type { Caller } from '@app/core';
import { StorageLimit } from '@app/files';
import { Returns } from '@app/http';
import { TokenLimit } from '@app/llm';
import { Tasks } from '@app/tasks';
import { Controller, Get } from '@nestjs/common';
import { type Limits, limitsSchema, type Use } from '../ops.contract.js';

const use = (used: number, limit: number): Use => ({ used, limit: limit === Infinity ? null : limit });

@Controller('api/limits')
export class LimitsController {
  constructor(
    private readonly settings: Settings,
    private readonly storage: StorageLimit,
    private readonly tasks: Tasks,
    private readonly tokens: TokenLimit,
  ) {}

  @Get()
  @Returns(limitsSchema, 'Your use of storage, running tasks and tokens, against your limits')
  async show(@CurrentCaller() { userId }: Caller): Promise<Limits> {
    const { storageBytes, runningTasks, dailyTokens } = this.settings.userLimits;
    const today = await this.tokens.today(userId);
    return {
      storage_bytes: use(await this.storage.usedBy(userId), storageBytes),
      running_tasks: use(await this.tasks.countRunning(userId), runningTasks),
      daily_tokens: { ...use(today.used, dailyTokens), resets_at: today.resetsAt.toUTC().toISO() },
    };
  }
}
