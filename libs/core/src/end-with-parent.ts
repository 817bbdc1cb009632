import { Worker } from 'node:worker_threads';

const WATCH = `setInterval(() => {
  if (process.ppid !== ${process.ppid}) process.kill(process.pid, 'SIGKILL');
}, 500)`;

/** For a child whose jobs block its own thread, which would then not hear that the parent has been killed. */
export function endWithParent(): void {
  new Worker(WATCH, { eval: true }).unref();
}
