import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Credentials, type LoggedInCaller, Users } from '@app/accounts';
import { Settings } from '@app/config';
import {
  AppError,
  type Caller,
  type Capability,
  CapabilityRegistry,
  type FormInput,
  noteInWorkContext,
  notFound,
  parseInput,
  type Viewer,
  withheld,
} from '@app/core';
import { Database, isOutage, WakeUps } from '@app/database';
import { checkedReply } from '@app/elicitation';
import { Injectable } from '@nestjs/common';
import pRetry, { type Options } from 'p-retry';
import { firstValueFrom, fromEvent, merge, ReplaySubject, timer } from 'rxjs';
import { askedBy } from './asked-by.js';
import { TaskQueue } from './queue/task-queue.js';
import {
  alreadyEnded,
  cancelled,
  formClosed,
  keyReused,
  queueFull,
  tooLateToCancel,
  tooManyRunning,
} from './task-errors.js';
import { TaskLogStore } from './task-log.store.js';
import { A_TASK_CANCELLED } from './task-worker.service.js';
import { TaskWriter } from './task-writer.service.js';
import type { OpenForm, Outcome, Running, StartedTask, TaskEvent, TaskStatus } from './tasks.contract.js';
import type { IdempotencyKey, Task } from './tasks.entity.js';
import { type StartedCount, TasksStore } from './tasks.store.js';

const QUIET_MS = 10_000;
/** Whoever waits for a task outlasts a restart of the database, as the task does. */
const THROUGH_AN_OUTAGE: Options = {
  retries: 30,
  factor: 1,
  unref: true,
  shouldRetry: ({ error }) => isOutage(error),
};

export interface NumberedEvent {
  number: number;
  event: TaskEvent;
}

export interface Wait {
  limitMs: number;
  signal?: AbortSignal;
  /** Gets the task's events from the first one on. */
  onEvent?: (event: NumberedEvent) => void;
}

type HiddenSessions = (viewer: Viewer) => Promise<Set<number>>;

/** The one runner: every transport starts, follows and cancels tasks through it. */
@Injectable()
export class Tasks {
  private hiddenSessions: HiddenSessions | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly credentials: Credentials,
    private readonly database: Database,
    private readonly capabilities: CapabilityRegistry,
    private readonly store: TasksStore,
    private readonly log: TaskLogStore,
    private readonly writer: TaskWriter,
    private readonly queue: TaskQueue,
    private readonly wakeUps: WakeUps,
    private readonly users: Users,
  ) {
    users.whenDisabled((userId) => this.cancelAllOf(userId));
  }

  /**
   * Once this returns, the task is stored and will reach an end, whatever happens to this process.
   * A request that repeats an `idempotencyKey` of its user's gets the task of the first.
   */
  async start(
    capability: Capability,
    input: unknown,
    caller: Caller,
    idempotencyKey?: string,
  ): Promise<StartedTask> {
    const request = parseInput(capability.input, input);
    const id = randomUUID();

    return this.database.transaction(async () => {
      const keyed = idempotencyKey && {
        ownerId: caller.userId,
        key: idempotencyKey,
        request: JSON.stringify([capability.name, request]),
      };
      const earlier = keyed && (await this.startedBefore(keyed));
      if (earlier) return earlier;

      await this.admit(caller.userId);
      const accepted = await capability.accept(request, caller, id);
      if (accepted.internalOnly && caller.withholdInternal) throw withheld();
      await this.store.add({
        ...accepted,
        ...askedBy(),
        id,
        ownerId: caller.userId,
        capability: capability.name,
        capabilityVersion: capability.version,
        status: 'running',
        attempt: 0,
        crashes: 0,
        leaseUntil: null,
        eventCount: 0,
        failure: null,
        createdAt: Date.now(),
        endedAt: null,
        trimmedAt: null,
        erasedAt: null,
      });
      noteInWorkContext({ taskId: id });
      if (keyed) await this.store.addKey({ ...keyed, taskId: id });
      this.database.afterCommit(() => this.queue.wake());
      return { task_id: id, session_id: accepted.sessionId };
    });
  }

  async status(userId: number, id: string): Promise<TaskStatus> {
    return this.statusOf(await this.owned(userId, id));
  }

  /** The tasks that were accepted at `start` or later, and before `end`, however they ended. */
  countStarted(start: number, end: number): Promise<StartedCount[]> {
    return this.store.countStarted(start, end);
  }

  countRunning(userId: number): Promise<number> {
    return this.store.countRunning(userId);
  }

  async openForms(userId: number): Promise<OpenForm[]> {
    const open: OpenForm[] = [];
    for (const task of await this.store.withOpenForms(userId)) {
      const form = await this.writer.openForm(task);
      const expires_at = new Date(task.leaseUntil!).toISOString();
      if (form) open.push({ task_id: task.id, session_id: task.sessionId, form, expires_at });
    }
    return open;
  }

  /** Yields the events after the first `after` until the task ends, and an empty batch when it has been quiet. */
  async *follow(
    userId: number,
    id: string,
    after: number,
    signal?: AbortSignal,
  ): AsyncGenerator<NumberedEvent[]> {
    const news = merge(this.log.newsOf(id), timer(QUIET_MS), ...(signal ? [fromEvent(signal, 'abort')] : []));
    for (let cursor = after; !signal?.aborted;) {
      // Listening starts before reading, so that an event stored in between is not slept through.
      const wakeUp = new ReplaySubject(1);
      const listening = news.subscribe(wakeUp);
      try {
        const [task, batch] = await pRetry(async () => {
          const task = await this.owned(userId, id);
          return [task, task.eventCount > cursor ? await this.eventsAfter(task, cursor) : []] as const;
        }, THROUGH_AN_OUTAGE);
        cursor += batch.length;
        yield batch;
        if (task.endedAt !== null) return;
        await firstValueFrom(wakeUp);
      } finally {
        listening.unsubscribe();
      }
    }
  }

  /** Waits for the task to end or to ask, and throws its failure if it has one. */
  async outcome<Output>(caller: Caller, id: string, onEvent?: Wait['onEvent']): Promise<Outcome<Output>> {
    return (await this.outcomeUnless<Output>(undefined, caller, id, onEvent)) as Outcome<Output>;
  }

  /** The same over HTTP, where the caller's access may have ended during the wait. */
  async outcomeFor<Output>(caller: LoggedInCaller, id: string): Promise<Outcome<Output>> {
    return this.outcome<Output>(caller, id).finally(() => this.credentials.confirm(caller));
  }

  /** The same for a caller who cannot wait for ever. The task goes on when the wait is given up. */
  async outcomeWithin<Output>(
    caller: Caller,
    id: string,
    { limitMs, signal, onEvent }: Wait,
  ): Promise<Outcome<Output> | Running> {
    const timeUp = new AbortController();
    const clock = setTimeout(() => timeUp.abort(), limitMs);
    try {
      const givenUp = signal ? AbortSignal.any([signal, timeUp.signal]) : timeUp.signal;
      return await this.outcomeUnless<Output>(givenUp, caller, id, onEvent);
    } finally {
      clearTimeout(clock);
    }
  }

  /** Undefined when this version of Atrium no longer has the task's capability. */
  async capabilityOf(caller: Caller, id: string): Promise<Capability | undefined> {
    return this.capabilities.findTask((await this.shownTo(caller, id)).capability);
  }

  /** A wrong value is refused, and the form stays open. */
  async answer(caller: Caller, id: string, input: FormInput): Promise<void> {
    const task = await this.shownTo(caller, id);
    const form = await this.writer.openForm(task);
    if (form?.id !== input.form_id) throw formClosed();
    if (!(await this.writer.resume(task, form, checkedReply(form.fields, input)))) throw formClosed();
    this.queue.wake();
  }

  /** A session can become internal-only after its task began, and only the keeper of sessions can tell. */
  learnSessionMarksFrom(hiddenSessions: HiddenSessions): void {
    this.hiddenSessions = hiddenSessions;
  }

  async sessionsHiddenFrom(viewer: Viewer): Promise<Set<number>> {
    return (await this.hiddenSessions?.(viewer)) ?? new Set();
  }

  async cancel(userId: number, id: string): Promise<void> {
    await this.database.transaction(async () => {
      const task = await this.owned(userId, id);
      if (task.status === 'cancelled') return;
      if (task.endedAt === null && (await this.hasBegunToWrite(task))) throw tooLateToCancel();
      if (task.endedAt !== null || !(await this.endAsCancelled(task))) throw alreadyEnded();
    });
  }

  async cancelAllIn(sessionId: number): Promise<void> {
    await this.database.transaction(async () => {
      for (const task of await this.store.unfinishedIn(sessionId)) await this.endAsCancelled(task);
    });
  }

  /** One that has begun to write outside goes on, so that what it made is recorded. */
  private async cancelAllOf(userId: number): Promise<void> {
    for (const task of await this.store.unfinishedOf(userId)) {
      if (!(await this.hasBegunToWrite(task))) await this.endAsCancelled(task);
    }
  }

  /** Locks the row, so that the worker cannot begin a write between this check and the transaction's end. */
  private async hasBegunToWrite(task: Task): Promise<boolean> {
    await this.store.lockIfHeld(task);
    return this.log.hasOutsideWrite(task.id);
  }

  private async admit(ownerId: number): Promise<void> {
    // A request that was let in just before its user was disabled must not leave a task running.
    await this.users.confirmActive(ownerId);
    const running = await this.countRunning(ownerId);
    const { runningTasks: limit } = this.settings.userLimits;
    if (running >= limit) throw tooManyRunning(running, limit);
    const { queueLimit } = this.settings.tasks;
    if ((await this.store.countWaiting({})) >= queueLimit) throw queueFull();
    // Half of the queue stays free for others, whatever one user's script sends.
    const share = queueLimit / 2;
    if (running >= share && (await this.store.countWaiting({ ownerId })) >= share) throw queueFull();
  }

  private async startedBefore({
    ownerId,
    key,
    request,
  }: Omit<IdempotencyKey, 'taskId'>): Promise<StartedTask | undefined> {
    const used = await this.store.findKey(ownerId, key);
    if (!used) return undefined;
    if (!isDeepStrictEqual(JSON.parse(used.request), JSON.parse(request))) throw keyReused();
    return { task_id: used.taskId, session_id: (await this.owned(ownerId, used.taskId)).sessionId };
  }

  private async outcomeUnless<Output>(
    givenUp: AbortSignal | undefined,
    caller: Caller,
    id: string,
    onEvent: Wait['onEvent'],
  ): Promise<Outcome<Output> | Running> {
    for await (const batch of this.follow(caller.userId, id, 0, givenUp)) {
      if (caller.withholdInternal) await this.shownTo(caller, id);
      for (const event of batch) onEvent?.(event);
      if (batch.at(-1)?.event.type !== 'input_required') continue;
      const form = await this.writer.openForm(await this.shownTo(caller, id));
      if (form) return { status: 'input_required', task_id: id, form };
    }

    const task = await this.shownTo(caller, id);
    if (task.failure) throw AppError.revive(task.failure);
    const { form, result } = await this.statusOf(task);
    if (form) return { status: 'input_required', task_id: id, form };
    if (!result) return { status: 'running', task_id: id };
    const { type, ...output } = result;
    return { status: 'done', task_id: id, ...(output as Output) };
  }

  private async statusOf(task: Task): Promise<TaskStatus> {
    const { id, status, sessionId, eventCount } = task;
    const [last] = status === 'done' ? await this.eventsAfter(task, eventCount - 1) : [];
    return {
      task_id: id,
      status,
      session_id: sessionId,
      event_count: eventCount,
      result: last?.event ?? null,
      form: await this.writer.openForm(task),
    };
  }

  private endAsCancelled(task: Task): Promise<boolean> {
    this.wakeUps.send(A_TASK_CANCELLED);
    this.database.afterCommit(() => this.queue.wake());
    return this.writer.end(task, { failure: cancelled().toFailure() });
  }

  private async eventsAfter({ id, capability: name }: Task, after: number): Promise<NumberedEvent[]> {
    const capability = this.capabilities.findTask(name);
    return (await this.log.eventsAfter(id, after)).map(({ number, event }) => ({
      number,
      event: event.type === 'done' ? { ...event, ...capability?.present?.(event) } : event,
    }));
  }

  private async shownTo(caller: Caller, id: string): Promise<Task> {
    const task = await this.owned(caller.userId, id);
    if (!caller.withholdInternal) return task;
    const { internalOnly, sessionId } = task;
    if (internalOnly || (sessionId !== null && (await this.sessionsHiddenFrom(caller)).has(sessionId))) {
      throw withheld();
    }
    return task;
  }

  private async owned(userId: number, id: string): Promise<Task> {
    const task = await this.store.find(id);
    if (task?.ownerId !== userId || task.erasedAt !== null) throw notFound({ en: 'The task', zh: '该任务' });
    return task;
  }
}
