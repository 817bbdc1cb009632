import { AppError, type Failure, isDiskFull } from './app-error.js';

type Outcome<Result> = { result: Result } | { failure: Failure } | { outOfMemory: true } | { fault: string };

/** With the memory that the process holds after its job. */
export type JobReply<Result> = Outcome<Result> & { heldMb: number };

const MEMORY_CHECK_MS = 20;

/** The child's side of a `ProcessPool`: answers each job that the parent sends. */
export function serveJobs<Job, Result>(handle: (job: Job) => Promise<Result>): void {
  const maxBytes = Number(process.argv[2]) * 2 ** 20;
  const reply = (outcome: Outcome<Result>): unknown =>
    process.send?.({ ...outcome, heldMb: process.memoryUsage.rss() / 2 ** 20 });

  // A plain exit would wait for native threads, which may be busy with a query that never ends.
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));

  process.on('message', (job: Job) => {
    const watchdog = setInterval(() => {
      if (process.memoryUsage.rss() > maxBytes) reply({ outOfMemory: true });
    }, MEMORY_CHECK_MS);

    void handle(job)
      .then(
        (result) => reply({ result }),
        (error: Error) =>
          reply(
            error instanceof AppError || isDiskFull(error)
              ? { failure: AppError.from(error).toFailure() }
              : { fault: String(error.stack) },
          ),
      )
      .finally(() => clearInterval(watchdog));
  });
}
