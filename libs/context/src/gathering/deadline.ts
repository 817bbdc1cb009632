import { pastDeadline } from '../protocol/context-errors.js';

/** Rejects when the signal aborts, even if the work takes no notice of it. */
export function before<Result>(deadline: AbortSignal, work: () => Result | Promise<Result>): Promise<Result> {
  if (deadline.aborted) return Promise.reject(pastDeadline());
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(pastDeadline());
    deadline.addEventListener('abort', giveUp);
    void Promise.resolve()
      .then(work)
      .then(resolve, reject)
      .finally(() => deadline.removeEventListener('abort', giveUp));
  });
}
