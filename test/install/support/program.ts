import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { installedPath } from '@app/core';
import { until } from '../../support/fixtures.js';

/** Where test/install/tools.sh puts Node 24, Compose and Caddy. */
export const TOOLS = installedPath('.cache/install/tools');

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

  /** Like `until`, with the program's output in the error. */
  async reaches(condition: () => unknown) {
    await until(async () => {
      if (await condition()) return true;
      if (!this.running) throw new Error('It has ended.');
    }).catch((cause: Error) => {
      throw new Error(`${cause.message}\n${this.output}`, { cause });
    });
  }

  stop(signal: NodeJS.Signals = 'SIGTERM') {
    this.child.kill(signal);
    return this.status;
  }
}
