import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { installedPath } from '@app/core';

/** Where test/install/tools.sh puts Node 24, Compose and Caddy. */
export const TOOLS = installedPath('.cache/install/tools');

// Several servers start at once, and each health check is a process too.
const PATIENCE_MS = 180_000;
const PAUSE_MS = 500;

/** A child process, with all that it has written. */
export class Program {
  stdout = '';
  output = '';
  readonly status: Promise<number | null>;
  protected readonly child: ChildProcess;

  constructor([file, ...args]: string[], options: SpawnOptions = {}) {
    this.child = spawn(file!, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    this.child.stdout!.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    for (const stream of [this.child.stdout!, this.child.stderr!])
      stream.setEncoding('utf8').on('data', (text) => (this.output += text));
    this.status = once(this.child, 'close').then(([status]) => status);
  }

  get running() {
    return this.child.exitCode === null && !this.child.signalCode;
  }

  /** Its standard output, once it has ended well. */
  async result() {
    if ((await this.status) !== 0) throw new Error(`${this.child.spawnargs.at(-1)} failed:\n${this.output}`);
    return this.stdout;
  }

  /** Waits until it has printed this. */
  async printed(pattern: RegExp) {
    await this.reaches(() => pattern.test(this.output));
    return pattern.exec(this.output)!;
  }

  /** Waits for the condition, and fails with the program's output. */
  async reaches(condition: () => unknown) {
    for (const deadline = Date.now() + PATIENCE_MS; !(await condition()); await sleep(PAUSE_MS)) {
      if (!this.running) throw new Error(`It has ended:\n${this.output}`);
      if (Date.now() > deadline) throw new Error(`Never came true: ${condition.toString()}\n${this.output}`);
    }
  }

  stop(signal: NodeJS.Signals = 'SIGTERM') {
    this.child.kill(signal);
    return this.status;
  }
}
