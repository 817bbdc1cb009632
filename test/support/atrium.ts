import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Client } from './client.js';
import { freshStorage, scratchFolder } from './storage.js';

const BIN = fileURLToPath(new URL('../../bin/atrium.js', import.meta.url));

export const PASSWORD = 'made-up-password';

/** Starts the built command away from the checkout, so that no `.env` or setting of the developer reaches it. */
function launch(args: string[], env: Record<string, string>) {
  const options = { cwd: scratchFolder(), env: { SANDBOX_PYTHON: 'off', ...env } };
  const child = spawn(process.execPath, [BIN, ...args], options);
  const output = { stdout: '', stderr: '' };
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
  private child!: ChildProcess;
  private users = 0;
  private adminLogin: Promise<Client> | undefined;

  private constructor(
    readonly env: Record<string, string>,
    private readonly command: Command,
  ) {}

  static async start(env: Record<string, string> = {}, command: Command = 'serve') {
    const storage = env.DATABASE_URL ? { DATA_DIR: scratchFolder() } : await freshStorage();
    const atrium = new Atrium({ PORT: '0', ADMIN_PASSWORD: PASSWORD, ...storage, ...env }, command);
    await atrium.boot();
    return atrium;
  }

  get dataDir() {
    return this.env.DATA_DIR!;
  }

  get pid() {
    return this.child.pid!;
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    if (this.child.exitCode !== null || this.child.signalCode) return;
    this.child.kill(signal);
    await once(this.child, 'close');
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
    const { child, output } = launch(this.command.split(' '), this.env);
    Object.assign(this, { child, output });
    this.url = await new Promise((resolve, reject) => {
      child.on('close', () => reject(new Error(`The server ended: ${output.stderr}${output.stdout}`)));
      child.stdout.on('data', () => {
        const address = /listening on (http:\S+)\n/.exec(output.stdout)?.[1];
        if (address) resolve(address);
      });
    });
  }
}
