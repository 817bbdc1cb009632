import { Users } from '@app/accounts';
import { groupBy } from '@app/core';
import { ModelCalls } from '@app/llm';
import { Tasks } from '@app/tasks';
import { Injectable } from '@nestjs/common';
import { type Counts, countsSchema, type Period, type Usage, type UserUsage } from '../ops.contract.js';
import { type Day, daysOf } from './days.js';

const COUNTED_AS: Record<string, keyof Counts> = {
  analyze_data: 'analyst_tasks',
  create_chart: 'analyst_tasks',
  run_saved_analysis: 'analyst_tasks',
  run_tool: 'analyst_tasks',
  create_smart_expense: 'ekuaibao_tasks',
  submit_document: 'ekuaibao_tasks',
  ask_bip: 'bip_tasks',
};

interface Entry {
  userId: number | null;
  day: string;
  counts: Partial<Counts>;
}

@Injectable()
export class UsageReport {
  constructor(
    private readonly users: Users,
    private readonly tasks: Tasks,
    private readonly calls: ModelCalls,
  ) {}

  async of({
    from,
    to,
    time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone,
  }: Period): Promise<Usage> {
    const entries: Entry[] = [];
    for (const day of daysOf(from, to, time_zone)) entries.push(...(await this.entriesOf(day)));

    const known = new Map((await this.users.list()).map((user) => [user.id, user]));
    const users = [...groupBy(entries, ({ userId }) => userId)].map(([id, own]) => {
      const user = id === null ? undefined : known.get(id);
      return {
        user: user ? { id: user.id, username: user.username, display_name: user.display_name } : null,
        ...summarise(own),
      };
    });
    const firstCallAt = await this.calls.firstCallAt();
    return {
      time_zone,
      calls_since: firstCallAt === undefined ? null : new Date(firstCallAt).toISOString(),
      ...summarise(entries),
      users: users.toSorted((a, b) => tokensOf(b.total) - tokensOf(a.total)),
    };
  }

  private async entriesOf({ day, start, end }: Day): Promise<Entry[]> {
    const tasks = await this.tasks.countStarted(start, end);
    const calls = await this.calls.totalsByUser(start, end);
    return [
      ...tasks.map(({ ownerId, capability, count }) => ({
        userId: ownerId,
        day,
        counts: { [COUNTED_AS[capability] ?? 'other_tasks']: count },
      })),
      ...calls.map((totals) => ({
        userId: totals.userId,
        day,
        counts: {
          model_calls: totals.calls,
          estimated_calls: totals.estimatedCalls,
          prompt_tokens: totals.promptTokens,
          completion_tokens: totals.completionTokens,
        },
      })),
    ];
  }
}

const tokensOf = (counts: Counts): number => counts.prompt_tokens + counts.completion_tokens;

function summarise(entries: Entry[]): Omit<UserUsage, 'user'> {
  const days = [...groupBy(entries, ({ day }) => day)].map(([day, own]) => ({ day, counts: sum(own) }));
  return { total: sum(entries), days };
}

function sum(entries: Entry[]): Counts {
  const of = (name: keyof Counts): number =>
    entries.reduce((total, { counts }) => total + (counts[name] ?? 0), 0);
  return Object.fromEntries(countsSchema.keyof().options.map((name) => [name, of(name)])) as Counts;
}
