import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './fixtures.js';

const run = promisify(execFile);
const DEBIAN = '/usr/lib/postgresql';
// PostgreSQL refuses to run as root.
const isRoot = process.getuid?.() === 0;

/** Debian keeps the server's programs off PATH. */
function program(name: string) {
  const [newest] = (existsSync(DEBIAN) ? readdirSync(DEBIAN) : [])
    .sort((a, b) => Number(b) - Number(a))
    .map((version) => join(DEBIAN, version, 'bin', name))
    .filter(existsSync);
  return newest ?? name;
}

/** A real PostgreSQL server of the test's own, on a free loopback port. */
export class Postgres {
  private constructor(
    private readonly folder: string,
    readonly port: number,
  ) {}

  static async start() {
    const postgres = new Postgres(mkdtempSync(join(tmpdir(), 'atrium-postgres-')), await freePort());
    if (isRoot) await run('chown', ['postgres', postgres.folder]);
    await postgres.call('initdb', '-U', 'atrium', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
    await postgres.resume();
    return postgres;
  }

  /** For `freshStorage`. */
  get url() {
    return `postgres://atrium@127.0.0.1:${this.port}/postgres`;
  }

  /** `immediate` is a crash: nothing is flushed, and clients are cut off without a word. */
  async halt(mode: 'fast' | 'immediate' = 'fast') {
    await this.call('pg_ctl', '-m', mode, '-w', 'stop');
  }

  async resume() {
    const options = `-h 127.0.0.1 -p ${this.port} -k ${this.folder} -F`;
    await this.call('pg_ctl', '-l', join(this.folder, 'log'), '-o', options, '-w', 'start');
  }

  async stop() {
    if (existsSync(join(this.folder, 'data/postmaster.pid'))) await this.halt('immediate');
    rmSync(this.folder, { recursive: true, force: true });
  }

  private call(name: string, ...args: string[]) {
    const command = [program(name), '-D', join(this.folder, 'data'), ...args];
    const [file, ...rest] = isRoot ? ['runuser', '-u', 'postgres', '--', ...command] : command;
    return run(file!, rest, { cwd: this.folder });
  }
}
