import { AppError, CapabilityRegistry, type Ending, inWorkContext, isDiskFull, Suspension } from '@app/core';
import { Database, isOutage, WakeUps } from '@app/database';
import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { concatMap, exhaustMap, first, interval, mergeMap, startWith, Subscription } from 'rxjs';
import { workContextOf } from './asked-by.js';
import { ClaimsStore } from './queue/claims.store.js';
import { TaskQueue } from './queue/task-queue.js';
import { brokenOffWrite, crashedTooOften, outdated } from './task-errors.js';
import { TaskLogStore } from './task-log.store.js';
import { TaskNoLongerHeld, TaskWriter, WritesFailing } from './task-writer.service.js';
import type { Task } from './tasks.entity.js';
import { TasksStore } from './tasks.store.js';

export const A_TASK_CANCELLED = 'task-cancelled';

const TICK_MS = 3_000;
const MAX_CRASHES = 5;

interface Run {
  task: Task;
  abort: AbortController;
  /** False once the capability has returned or asked. */
  isActive: boolean;
}

/** Runs the tasks that the queue hands to this process. */
@Injectable()
export class TaskWorker implements OnModuleDestroy {
  private readonly logger = new Logger(TaskWorker.name);
  private readonly runs = new Map<Run, Promise<void>>();
  private readonly duties = new Subscription();

  constructor(
    private readonly capabilities: CapabilityRegistry,
    private readonly database: Database,
    private readonly wakeUps: WakeUps,
    private readonly queue: TaskQueue,
    private readonly claims: ClaimsStore,
    private readonly store: TasksStore,
    private readonly log: TaskLogStore,
    private readonly writer: TaskWriter,
  ) {}

  async start(): Promise<void> {
    const ticks = interval(TICK_MS).pipe(exhaustMap(() => this.tick().catch(this.report)));
    const cancellations = this.wakeUps
      .on(A_TASK_CANCELLED)
      .pipe(mergeMap(() => this.interruptLost().catch(this.report)));
    this.duties.add(ticks.subscribe());
    this.duties.add(cancellations.subscribe());
    await this.queue.start((task) => this.run(task));
  }

  /** Hands running tasks back to the queue, where another worker takes them up without counting a crash. */
  async onModuleDestroy(): Promise<void> {
    this.duties.unsubscribe();
    await this.queue.stop();

    const runs = [...this.runs];
    for (const [{ abort }] of runs) abort.abort(new TaskNoLongerHeld());
    for (const [{ task }, finished] of runs) {
      await finished;
      await this.store.updateIfHeld(task, { leaseUntil: null }).catch(this.report);
    }
  }

  private async tick(): Promise<void> {
    await this.claims.renew(this.activeRuns().map(({ task }) => task));
    await this.interruptLost();
    for (const task of await this.store.withExpiredForms()) {
      const form = await this.writer.openForm(task);
      if (form) await this.writer.resume(task, form, { action: 'expire' });
    }
    this.queue.wake();
  }

  /** Stops the model calls and queries of tasks that are no longer ours. */
  private async interruptLost(): Promise<void> {
    const lost = await this.claims.lost(this.activeRuns().map(({ task }) => task));
    for (const { task, abort } of this.activeRuns()) {
      if (lost.includes(task)) abort.abort(new TaskNoLongerHeld());
    }
  }

  private activeRuns(): Run[] {
    return [...this.runs.keys()].filter(({ isActive }) => isActive);
  }

  private run(task: Task): Promise<void> {
    const run = { task, abort: new AbortController(), isActive: true };
    const finished = inWorkContext(workContextOf(task), () => this.runOrGiveUp(run)).finally(() =>
      this.runs.delete(run),
    );
    this.runs.set(run, finished);
    return finished;
  }

  /** If a step or the ending cannot be stored, the lease runs out and the task is claimed again. */
  private async runOrGiveUp(run: Run): Promise<void> {
    await this.runToEnd(run).catch((error: unknown) => {
      this.report(error);
      if (isDiskFull(error)) run.abort.abort(new WritesFailing());
    });
    if (run.abort.signal.reason instanceof WritesFailing)
      await this.claims.excuse(run.task).catch(this.report);
  }

  private async runToEnd(run: Run): Promise<void> {
    const { task, abort } = run;
    let ending: Ending<object>;
    try {
      ending = { output: await this.runCapability(run) };
    } catch (thrown) {
      if (abort.signal.aborted || thrown instanceof TaskNoLongerHeld) return;
      if (thrown instanceof Suspension) return this.suspend(run, thrown);
      const error = AppError.from(thrown);
      if (error.kind === 'internal') this.logger.error(error.cause ?? error);
      ending = {
        failure: (error.kind === 'internal' ? await this.brokenOff(task, error) : error).toFailure(),
      };
    }
    if (!(abort.signal.reason instanceof WritesFailing)) await this.writer.end(task, ending);
  }

  private async runCapability(run: Run): Promise<object> {
    const { task, abort } = run;
    // A capability may take the database's failure for one of its own, and must not store that as its result.
    const giveUp = (): void => void (run.isActive && abort.abort(new WritesFailing()));
    try {
      const capability = this.capabilities.findTask(task.capability);
      if (capability?.version !== task.capabilityVersion) throw await this.brokenOff(task, outdated());
      if (task.crashes >= MAX_CRASHES) throw crashedTooOften();
      const context = this.writer.contextFor(task, abort.signal);
      return capability.output.parse(
        await this.database.whenUnavailable(giveUp, () => capability.run(task.job, context)),
      );
    } finally {
      run.isActive = false;
    }
  }

  private async suspend(run: Run, suspension: Suspension): Promise<void> {
    await this.writer.suspend(run.task, suspension);
    if (suspension.inPlace) this.resumeHere(run);
  }

  /** Waits, holding no place in the queue, for the reply to a form that only this process can pass on. */
  private resumeHere({ task: { id, attempt }, abort }: Run): void {
    const resumed = this.log.newsOf(id).pipe(
      startWith(undefined),
      concatMap(() => this.store.find(id).catch(this.report)),
      first((task) => task !== undefined && (task?.attempt !== attempt || task.status !== 'input_required')),
      concatMap(async (task) =>
        task?.attempt === attempt && task.status === 'running'
          ? this.claims.claim(task).catch(this.report)
          : null,
      ),
    );
    this.duties.add(
      resumed.subscribe((claimed) =>
        claimed ? void this.run(claimed) : abort.abort(new TaskNoLongerHeld()),
      ),
    );
  }

  /** A capability that did not end by itself has had no chance to say what it wrote. */
  private async brokenOff(task: Task, error: AppError): Promise<AppError> {
    return (await this.log.hasOutsideWrite(task.id)) ? brokenOffWrite(error) : error;
  }

  private readonly report = (error: unknown): undefined => {
    if (!isOutage(error)) this.logger.error(error);
  };
}
