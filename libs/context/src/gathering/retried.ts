import pRetry from 'p-retry';

const RETRIES = 3;
const FIRST_PAUSE_MS = 100;

/** Tries again after a passing failure, with pauses that double. */
export function retried<Result>(
  attempt: () => Promise<Result>,
  isPassing: (error: Error) => boolean,
  signal?: AbortSignal,
): Promise<Result> {
  return pRetry(attempt, {
    retries: RETRIES,
    minTimeout: FIRST_PAUSE_MS,
    signal,
    shouldRetry: ({ error }) => isPassing(error),
  });
}
