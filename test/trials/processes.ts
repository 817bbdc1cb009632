import { readdirSync, readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;

/** A process can end between any two reads. */
function orIfGone<Value>(gone: Value, read: () => Value) {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code!)) return gone;
    throw error;
  }
}

const read = (pid: number, file: string) => orIfGone('', () => readFileSync(`/proc/${pid}/${file}`, 'utf8'));

/** The fields of `stat` from the third on, since the second is a name that may hold spaces. */
const statOf = (pid: number) => read(pid, 'stat').split(') ').at(-1)!.split(' ');

export function descendantsOf(pid: number): number[] {
  const children = read(pid, `task/${pid}/children`).split(' ').filter(Boolean).map(Number);
  return children.flatMap((child) => [child, ...descendantsOf(child)]);
}

/** One that has ended but has not been waited for does not count. */
export const isRunning = (pid: number) => !['', 'Z'].includes(statOf(pid)[0]!);

/** Of a process and all its descendants. The CPU time includes those that have ended. */
export function usageOf(root: number) {
  const sum = (of: (pid: number) => number) =>
    [root, ...descendantsOf(root)].reduce((total, pid) => total + of(pid), 0);
  const ticks = (pid: number) =>
    statOf(pid)
      .slice(11, 15)
      .reduce((total, field) => total + Number(field), 0);
  return {
    cpuSeconds: sum(ticks) / TICKS_PER_SECOND,
    memoryMb: sum((pid) => Number(/^VmRSS:\s*(\d+)/m.exec(read(pid, 'status'))?.[1] ?? 0)) / 1024,
    handles: sum((pid) => orIfGone(0, () => readdirSync(`/proc/${pid}/fd`).length)),
  };
}

/** The highest value of `sample` while `work` runs. */
export async function peakDuring<Result>(sample: () => number, work: () => Promise<Result>) {
  let peak = sample();
  const sampler = setInterval(() => (peak = Math.max(peak, sample())), 25);
  const result = await work().finally(() => clearInterval(sampler));
  return { result, peak };
}
