import { AsyncLocalStorage } from 'node:async_hooks';

/** On whose behalf code is running, for the log and the audit alone. Access is never decided by it. */
export interface WorkContext {
  requestId?: string;
  /** The client's. */
  address?: string;
  userId?: number;
  taskId?: string;
}

const storage = new AsyncLocalStorage<WorkContext>();

/** Empty in a command, and in what Atrium does by itself. */
export function workContext(): Readonly<WorkContext> {
  return storage.getStore() ?? {};
}

/** Runs `work`, and all that it sets off, in `context` in place of the caller's. */
export function inWorkContext<Result>(context: WorkContext, work: () => Result): Result {
  return storage.run(context, work);
}

/** Adds what a request finds out on its way. What is known already stands. */
export function noteInWorkContext(found: Pick<WorkContext, 'userId' | 'taskId'>): void {
  const context = storage.getStore();
  if (context) Object.assign(context, { ...found, ...context });
}
