import {
  type Activity,
  type ContextItem,
  type ContextProvider,
  ContextProviderRegistry,
  type ContextRequest,
  type Language,
} from '@app/core';
import { Injectable } from '@nestjs/common';
import { TaskLogStore } from './task-log.store.js';
import { type Selection, TaskOverviewStore } from './task-overview.store.js';
import { TaskWriter } from './task-writer.service.js';
import type { Task } from './tasks.entity.js';
import { Tasks } from './tasks.service.js';

const MAX_LISTED = 200;
const NO_TASKS = { running: 0, input_required: 0, done: 0, error: 0, cancelled: 0 };

@Injectable()
export class TaskProvider implements ContextProvider {
  readonly name = 'task';
  readonly version = '1.0.0';
  readonly capabilities: ContextProvider['capabilities'] = { restricted: false, ttlSeconds: 1800 };

  constructor(
    registry: ContextProviderRegistry,
    private readonly tasks: Tasks,
    private readonly overview: TaskOverviewStore,
    private readonly log: TaskLogStore,
    private readonly writer: TaskWriter,
  ) {
    registry.register(this);
  }

  /** Whatever happens to a task adds an event or changes its status. */
  async revision(request: ContextRequest): Promise<string> {
    const selection = await this.selectionFor(request);
    return JSON.stringify([selection.hiddenSessions.size, await this.overview.tallies(selection)]);
  }

  async getContext(request: ContextRequest): Promise<ContextItem[]> {
    const selection = await this.selectionFor(request);
    const statistics = { total: 0, ...NO_TASKS };
    for (const { status, tasks } of await this.overview.tallies(selection)) {
      statistics[status] = tasks;
      statistics.total += tasks;
    }
    return [
      { path: ['tasks'], named: true, renderings: [() => []] },
      { path: ['statistics'], renderings: [() => statistics] },
      ...(await this.overview.list(selection, MAX_LISTED)).map((task) => ({
        path: ['tasks', task.position],
        renderings: [
          async () => ({ ...factsOf(task), ...(await this.stateOf(task, request.caller.language)) }),
          () => factsOf(task),
        ],
      })),
    ];
  }

  private async selectionFor({ caller, scope: { timeRange } }: ContextRequest): Promise<Selection> {
    return { ...caller, hiddenSessions: await this.tasks.sessionsHiddenFrom(caller), timeRange };
  }

  /** Why it failed, what it asks, or what it last reported. */
  private async stateOf(task: Task, language: Language): Promise<object> {
    const { id, status, failure, eventCount } = task;
    if (failure) return { error: { code: failure.code, message: failure.text[language] } };
    if (status === 'done') return {};
    const form = await this.writer.openForm(task);
    if (form) return { form: { id: form.id, kind: form.kind, message: form.message } };
    const [last] = await this.log.eventsAfter(id, eventCount - 1);
    return { progress: last && isActivity(last.event) ? last.event : null };
  }
}

function factsOf({ id, capability, status, sessionId, eventCount, createdAt, endedAt }: Task): object {
  return {
    id,
    capability,
    status,
    sessionId,
    eventCount,
    createdAt: new Date(createdAt).toISOString(),
    endedAt: endedAt && new Date(endedAt).toISOString(),
  };
}

function isActivity(event: { type: string }): event is Activity {
  return ['progress', 'step', 'observation'].includes(event.type);
}
