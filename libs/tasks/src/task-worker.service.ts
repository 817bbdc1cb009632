import { Settings } from '@app/config';
import { AppError, CapabilityRegistry, type Ending, Suspension } from '@app/core';
import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import PQueue from 'p-queue';
import { brokenOffWrite, crashedTooOften, outdated } from './task-errors.js';
import { TaskLogStore } from './task-log.store.js';
import { TaskNoLongerHeld, TaskWriter } from './task-writer.service.js';
import type { Task } from './tasks.entity.js';
import { TasksStore } from './tasks.store.js';

const LEASE_MS = 15_000;
const TICK_MS = 3_000;
const MAX_CRASHES = 5;

interface Run {
  task: Task;
  abort: AbortController;
  finished: Promise<void>;
}

/** Claims waiting tasks and runs them, a bounded number at a time. */
@Injectable()
export class TaskWorker implements OnModuleDestroy {
  private readonly logger = new Logger(TaskWorker.name);
  private readonly runs = new Set<Run>();
  private readonly claiming = new PQueue({ concurrency: 1 });
  private ticker: NodeJS.Timeout | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly capabilities: CapabilityRegistry,
    private readonly store: TasksStore,
    private readonly log: TaskLogStore,
    private readonly writer: TaskWriter,
  ) {}

  async start(): Promise<void> {
    // SQLite has one server, so whatever is leased now was held by a process that has died.
    if (!this.settings.databaseUrl) await this.store.expireAllLeases();
    this.ticker = setInterval(() => this.tick(), TICK_MS);
    this.wake();
  }

  /** Looks for work. A look that is already waiting for its turn will do. */
  wake(): void {
    if (!this.ticker || this.claiming.size > 0) return;
    this.claiming.add(() => this.claimWhileFree()).catch((error: unknown) => this.logger.error(error));
  }

  /** Stops the model calls and queries of a task that has been ended from outside. */
  interrupt(taskId: string): void {
    for (const { task, abort } of this.runs) if (task.id === taskId) abort.abort(new TaskNoLongerHeld());
    this.wake();
  }

  /** Hands running tasks back to the queue, where the next start takes them up without counting a crash. */
  async onModuleDestroy(): Promise<void> {
    clearInterval(this.ticker);
    this.ticker = undefined;
    await this.claiming.onIdle();

    const runs = [...this.runs];
    for (const { abort } of runs) abort.abort(new TaskNoLongerHeld());
    for (const { task, finished } of runs) {
      await finished;
      await this.store.updateIfHeld(task, { leaseUntil: null });
    }
  }

  private tick(): void {
    const held = [...this.runs].map(({ task }) => task);
    Promise.all([this.store.renewLeases(held, Date.now() + LEASE_MS), this.cancelExpiredForms()]).then(
      () => this.wake(),
      (error: unknown) => this.logger.error(error),
    );
  }

  private async cancelExpiredForms(): Promise<void> {
    for (const task of await this.store.withExpiredForms()) {
      const form = await this.writer.openForm(task);
      if (form) await this.writer.resume(task, form, { action: 'expire' });
    }
  }

  private async claimWhileFree(): Promise<void> {
    while (this.ticker && this.runs.size < this.settings.tasks.concurrency) {
      const task = await this.store.claimNext(Date.now() + LEASE_MS);
      if (!task) return;

      const abort = new AbortController();
      // If even the ending cannot be stored, the lease runs out and the task is claimed again.
      const finished = this.runToEnd(task, abort.signal)
        .catch((error: unknown) => this.logger.error(error))
        .finally(() => {
          this.runs.delete(run);
          this.wake();
        });
      const run: Run = { task, abort, finished };
      this.runs.add(run);
    }
  }

  private async runToEnd(task: Task, signal: AbortSignal): Promise<void> {
    let ending: Ending<object>;
    try {
      ending = { output: await this.runCapability(task, signal) };
    } catch (thrown) {
      if (signal.aborted || thrown instanceof TaskNoLongerHeld) return;
      if (thrown instanceof Suspension) return this.writer.suspend(task, thrown.form);
      const error = AppError.from(thrown);
      if (error.kind === 'internal') this.logger.error(error.cause ?? error);
      ending = {
        failure: (error.kind === 'internal' ? await this.brokenOff(task, error) : error).toFailure(),
      };
    }
    await this.writer.end(task, ending);
  }

  private async runCapability(task: Task, signal: AbortSignal): Promise<object> {
    const capability = this.capabilities.findTask(task.capability);
    if (capability?.version !== task.capabilityVersion) throw await this.brokenOff(task, outdated());
    if (task.crashes >= MAX_CRASHES) throw crashedTooOften();
    return capability.output.parse(await capability.run(task.job, this.writer.contextFor(task, signal)));
  }

  /** A capability that did not end by itself has had no chance to say what it wrote. */
  private async brokenOff(task: Task, error: AppError): Promise<AppError> {
    return (await this.log.hasOutsideWrite(task.id)) ? brokenOffWrite(error) : error;
  }
}
