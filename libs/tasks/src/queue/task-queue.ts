import type { Task } from '../tasks.entity.js';

/** Runs a claimed task until it ends, asks or is taken away. It never rejects. */
export type Runner = (task: Task) => Promise<void>;

/** Hands each ready task to one worker with a free place. Which tasks are ready is known to the task table alone. */
export abstract class TaskQueue {
  /** Says that a task may have become ready. */
  abstract wake(): void;
  /** Makes this process a worker. */
  abstract start(run: Runner): Promise<void>;
  /** Once this returns, no further task is handed out here. */
  abstract stop(): Promise<void>;
}
