import {
  CapabilityRegistry,
  type Ending,
  type Form,
  type FormReply,
  Suspension,
  type TaskContext,
  type TaskInfo,
} from '@app/core';
import { Database } from '@app/database';
import { Shutdown } from '@app/http';
import { Injectable } from '@nestjs/common';
import { askedBy } from './asked-by.js';
import { type Closing, CLOSING_TEXTS, FORM_LIFETIME_MS, identified, inPlaceKey, replyKey } from './forms.js';
import { TaskCensus } from './task-census.store.js';
import { CANCELLED } from './task-errors.js';
import { TaskLogStore } from './task-log.store.js';
import type { TaskEvent } from './tasks.contract.js';
import type { Task } from './tasks.entity.js';
import { TasksStore } from './tasks.store.js';

/** Thrown at a worker whose task was cancelled, or taken over by a later attempt. */
export class TaskNoLongerHeld extends Error {}

/** Thrown at a worker that has met a full or absent database. Its lease runs out, and the task is claimed again. */
export class WritesFailing extends TaskNoLongerHeld {}

/** How long a reply is kept for the process that asked in place, before any other may take the task. */
const RESERVED_MS = 5_000;

/** Every write on behalf of a task, fenced by its attempt number. */
@Injectable()
export class TaskWriter {
  constructor(
    private readonly database: Database,
    private readonly capabilities: CapabilityRegistry,
    private readonly store: TasksStore,
    private readonly log: TaskLogStore,
    private readonly census: TaskCensus,
    private readonly shutdown: Shutdown,
  ) {}

  contextFor(task: Task, signal: AbortSignal): TaskContext {
    const whileHeld = <Result>(write: () => Promise<Result>): Promise<Result> =>
      this.database.transactionOutOfTurn(async () => {
        if (signal.reason instanceof WritesFailing) throw signal.reason;
        if (!(await this.store.lockIfHeld(task))) throw new TaskNoLongerHeld();
        return write();
      });

    const once = async <Result>(key: string, step: () => Promise<Result>): Promise<Result> => {
      const stored = await this.log.findStep(task.id, key);
      signal.throwIfAborted();
      const json = stored ?? JSON.stringify((await step()) ?? null);
      if (stored === undefined) await whileHeld(() => this.log.addStep({ taskId: task.id, key, json }));
      // The first run gets the stored form too, so that it cannot differ from a replay.
      return JSON.parse(json) as Result;
    };

    return {
      ...infoOf(task),
      signal,
      emit: (key, event) => whileHeld(() => this.log.appendEvent(task.id, `activity:${key}`, event)),
      once,
      writeOutside: (key, step, { cancellable } = { cancellable: false }) =>
        this.shutdown.letFinish(
          once(key, async () => {
            const isFirst = await whileHeld(() => this.log.markOutsideWrite(task.id, key, cancellable));
            return step(!isFirst || (await this.log.wasRestored(task.id)));
          }),
        ),
      wasRestored: () => this.log.wasRestored(task.id),
      ask: async (key, content, { inPlace } = { inPlace: false }) => {
        const form = identified(task.id, key, content);
        const reply = await this.log.findStep(task.id, replyKey(form));
        if (reply === undefined) throw new Suspension(form, inPlace);
        return JSON.parse(reply) as FormReply;
      },
    };
  }

  async suspend(task: Task, { form, inPlace }: Suspension): Promise<void> {
    await this.database.transaction(async () => {
      const change = { status: 'input_required', leaseUntil: Date.now() + FORM_LIFETIME_MS } as const;
      if (!(await this.store.updateIfHeld(task, change))) return;
      if (inPlace) await this.log.addStep({ taskId: task.id, key: inPlaceKey(form), json: 'true' });
      await this.log.appendEvent(task.id, `form:${form.id}`, { type: 'input_required', form });
    });
  }

  async openForm({ id, status, eventCount }: Task): Promise<Form | undefined> {
    const [last] = status === 'input_required' ? await this.log.eventsAfter(id, eventCount - 1) : [];
    return last?.event.type === 'input_required' ? last.event.form : undefined;
  }

  /** Puts a suspended task back in the queue. False if another reply came first. */
  resume(task: Task, form: Form, closing: Closing): Promise<boolean> {
    const reply: FormReply = closing.action === 'expire' ? { action: 'cancel' } : closing;
    const text = CLOSING_TEXTS[closing.action][task.language];
    return this.database.transaction(async () => {
      const leaseUntil = (await this.log.findStep(task.id, inPlaceKey(form)))
        ? Date.now() + RESERVED_MS
        : null;
      if (!(await this.store.updateIfHeld(task, { status: 'running', leaseUntil, ...askedBy() })))
        return false;
      await this.log.addStep({ taskId: task.id, key: replyKey(form), json: JSON.stringify(reply) });
      // Whoever follows the task learns that the form is closed, wherever it was answered.
      await this.log.appendEvent(task.id, replyKey(form), { type: 'progress', step: 'form', text });
      return true;
    });
  }

  /** Commits the status, the capability's last writes and the last event together. False if the task was not held. */
  end(task: Task, ending: Ending<object>): Promise<boolean> {
    const failure = 'failure' in ending ? ending.failure : null;
    const status = !failure ? 'done' : failure.code === CANCELLED ? 'cancelled' : 'error';

    return this.database.transaction(async () => {
      const ended = await this.store.updateIfHeld(task, {
        status,
        failure,
        leaseUntil: null,
        endedAt: Date.now(),
      });
      if (!ended) return false;
      await this.capabilities.findTask(task.capability)?.settle(task.job, ending, infoOf(task));
      await this.log.appendEvent(task.id, 'end', lastEvent(task, ending));
      const { id, capability, createdAt } = task;
      const summary = {
        id,
        capability,
        status,
        errorCode: failure?.code,
        durationMs: Date.now() - createdAt,
      } as const;
      this.database.afterCommit(() => this.census.ended.next(summary));
      return true;
    });
  }
}

function infoOf({ id, ownerId, createdAt, sessionId, language, provider, internalOnly }: Task): TaskInfo {
  return { id, ownerId, now: createdAt, sessionId, language, provider, internalOnly };
}

function lastEvent(task: Task, ending: Ending<object>): TaskEvent {
  if ('output' in ending) return { type: 'done', ...ending.output };
  return { type: 'error', code: ending.failure.code, text: ending.failure.text[task.language] };
}
