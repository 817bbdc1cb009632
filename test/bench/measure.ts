import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';

const SAMPLE_MS = 10;
const TICKS_PER_SECOND = 100;

/** Seconds, and millions of bytes. */
export interface Cost {
  wall: number;
  cpu?: number;
  peakMb?: number;
}

/** Runs a command to its end. The cost covers the processes that it starts too. */
export async function measure(command: string, args: string[]): Promise<{ cost: Cost; output: string }> {
  const peaks = new Map<number, number>();
  const [cpuBefore, start] = [cpuOfEndedChildren(), performance.now()];
  // An empty environment keeps the developer's settings from helping or hindering any reader.
  const child = spawn(command, args, { env: {}, stdio: ['ignore', 'pipe', 'inherit'] });
  const sampler = setInterval(() => recordPeaks(child.pid!, peaks), SAMPLE_MS);
  const [output, [status]] = await Promise.all([text(child.stdout), once(child, 'close')]).finally(() =>
    clearInterval(sampler),
  );
  const wall = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} ended with status ${status}`);

  const peakMb = [...peaks.values()].reduce((sum, bytes) => sum + bytes, 0) / 1e6;
  return { cost: { wall, cpu: cpuOfEndedChildren() - cpuBefore, peakMb }, output };
}

function cpuOfEndedChildren() {
  const afterName = readFileSync('/proc/self/stat', 'utf8').split(') ').at(-1)!;
  const [user, system] = afterName.split(' ').slice(13, 15);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

/** The kernel keeps each process's high-water mark, so a peak between two samples is not lost. */
function recordPeaks(pid: number, peaks: Map<number, number>) {
  const kilobytes = /^VmHWM:\s*(\d+)/m.exec(aboutProcess(pid, 'status'))?.[1];
  if (kilobytes) peaks.set(pid, Number(kilobytes) * 1024);
  for (const child of aboutProcess(pid, `task/${pid}/children`).match(/\d+/g) ?? []) {
    recordPeaks(Number(child), peaks);
  }
}

/** Empty for a process that has just ended. */
function aboutProcess(pid: number, file: string) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}
