import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { Client } from './client.js';
import { inProject } from './project.js';
import { RoundRobin } from './round-robin.js';
import { freshStorage, scratchFolder } from './storage.js';

const BIN = inProject('bin/atrium.js');

/** With TEST_DATABASE_URL, makes each `atrium serve` two replicas behind a round-robin proxy. */
const IS_REPLICATED = Boolean(process.env.TEST_REPLICAS);

export const PASSWORD = 'made-up-password';

/** Starts the built command in `PWD` or an empty folder, so that no `.env` or setting of the developer reaches it. */
export function spawnCommand(args: string[], env: Record<string, string>) {
  const options = { cwd: env.PWD ?? scratchFolder(), env: { SANDBOX_PYTHON: 'off', ...env } };
  return spawn(process.execPath, [BIN, ...args], options);
}

function launch(args: string[], env: Record<string, string>, output = { stdout: '', stderr: '' }) {
  const child = spawnCommand(args, env);
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  return { child, output };
}

export async function runCommand(args: string[], env: Record<string, string> = {}, input = '') {
  const { child, output } = launch(args, env);
  child.stdin.end(input);
  const [status] = await once(child, 'close');
  return { status, ...output };
}

type Command = 'serve' | 'serve --no-worker' | 'worker' | 'demo';

/** A real `atrium serve` on a free loopback port. */
export class Atrium {
  url = '';
  output = { stdout: '', stderr: '' };
  private children: ChildProcess[] = [];
  private proxy: RoundRobin | undefined;
  private users = 0;
  private adminLogin: Promise<Client> | undefined;

  private constructor(
    readonly env: Record<string, string>,
    private readonly command: Command,
  ) {}

  static async start(env: Record<string, string> = {}, command: Command = 'serve') {
    const storage = env.DATABASE_URL ? { DATA_DIR: scratchFolder() } : await freshStorage();
    // Many tests stop a server while they keep a request hanging.
    const defaults = { PORT: '0', ADMIN_PASSWORD: PASSWORD, SHUTDOWN_GRACE_S: '0' };
    const atrium = new Atrium({ ...defaults, ...storage, ...env }, command);
    await atrium.boot();
    return atrium;
  }

  get dataDir() {
    return this.env.DATA_DIR!;
  }

  get pid() {
    return this.children[0]!.pid!;
  }

  get exitCode() {
    return this.children[0]!.exitCode;
  }

  /** The JSON lines that it has logged so far. */
  get log(): any[] {
    const wholeLines = this.output.stderr.split('\n').slice(0, -1);
    return wholeLines.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line));
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    const alive = this.children.filter(({ exitCode, signalCode }) => exitCode === null && !signalCode);
    for (const child of alive) child.kill(signal);
    await Promise.all(alive.map((child) => once(child, 'close')));
    await this.proxy?.stop();
  }

  /** Keeps the data and the port, so that clients carry on. */
  async restart(signal: NodeJS.Signals = 'SIGTERM', env: Record<string, string> = {}) {
    await this.stop(signal);
    Object.assign(this.env, env, { PORT: new URL(this.url).port });
    await this.boot();
  }

  anonymous() {
    return new Client(this.url);
  }

  async login(username: string, password = PASSWORD) {
    const client = this.anonymous();
    await client.ok('POST', '/api/login', { username, password });
    return client;
  }

  admin() {
    return (this.adminLogin ??= this.login('admin'));
  }

  async newUser() {
    const username = `user${++this.users}`;
    const { id } = await (
      await this.admin()
    ).ok('POST', '/api/admin/users', { username, password: PASSWORD });
    return Object.assign(await this.login(username), { id: id as number, username });
  }

  private async boot() {
    this.output = { stdout: '', stderr: '' };
    this.children = [];
    if (!IS_REPLICATED || this.command !== 'serve') {
      this.url = await this.bootOne(this.env);
      return;
    }
    const replicas = await Promise.all([0, 1].map(() => this.bootOne({ ...this.env, PORT: '0' })));
    this.proxy = await RoundRobin.start(replicas, Number(this.env.PORT));
    this.url = this.proxy.url;
  }

  private bootOne(env: Record<string, string>) {
    const { child, output } = launch(this.command.split(' '), env, this.output);
    this.children.push(child);
    let said = '';
    return new Promise<string>((resolve, reject) => {
      child.on('close', () => reject(new Error(`The server ended: ${output.stderr}${output.stdout}`)));
      child.stdout.on('data', (text) => {
        const address = /listening on (http:\S+)\n/.exec((said += text))?.[1];
        if (address) resolve(address);
      });
    });
  }
}
