import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from './storage.js';

const inCheckout = (path: string) => realpathSync(fileURLToPath(new URL(`../../${path}`, import.meta.url)));

const SERVICE = ['/app/.cache/python/bin/python', '-I', '/app/libs/compute/python/service.py'];
export const COMMAND = [...SERVICE, '/run/sandbox/python.sock'];
export const HEALTH_CHECK = [...SERVICE, '--check', '/run/sandbox/python.sock'];
export const CAPABILITIES = ['CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'KILL', 'SETGID', 'SETUID'];

interface Options {
  command?: string[];
  capabilities?: string[];
  /** More arguments for bubblewrap, to make a container that is set up otherwise. */
  container?: string[];
}

/**
 * The sandbox service's own command in a stand-in for its container: the image's paths on a read-only root, and its
 * own network, processes and IPC. There is no user namespace, so it takes root to start, and the jobs' uids are real.
 */
export class SandboxService {
  readonly folder = scratchFolder();
  readonly socket = join(this.folder, 'python.sock');
  readonly env = { SANDBOX_SOCKET: this.socket, SANDBOX_PYTHON: '' };
  output = { stdout: '', stderr: '' };
  private child: ChildProcess | undefined;

  /** Not started yet. */
  constructor(public options: Options = {}) {
    chmodSync(this.folder, 0o750);
  }

  static async start(options: Options = {}) {
    const service = new SandboxService(options);
    await service.boot();
    return service;
  }

  /** The supervisor's, as seen from outside. Between it and bubblewrap is an init, as in the container. */
  get pid() {
    return childrenOf(this.child!.pid!).flatMap(childrenOf)[0]!;
  }

  /** The process ids of its jobs, as seen from outside. */
  get jobs() {
    return childrenOf(this.pid);
  }

  /** Where a path of the container is found from outside. */
  inside(path: string) {
    return `/proc/${this.pid}/root${path}`;
  }

  async boot() {
    const { child, output } = this.launch(this.options.command ?? COMMAND);
    Object.assign(this, { child, output });
    await new Promise<void>((resolve, reject) => {
      child.on('close', () => reject(new Error(`The service ended: ${output.stderr}`)));
      child.stdout.on('data', () => output.stdout.includes('is listening') && resolve());
    });
  }

  /** Resolves with its exit status. */
  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    if (!this.child || this.child.exitCode !== null || this.child.signalCode) return this.child?.exitCode;
    process.kill(this.pid, signal);
    return (await once(this.child, 'close'))[0] as number;
  }

  /** Runs a command to its end, in a container of the same kind with the same socket folder. */
  async check(command = HEALTH_CHECK) {
    const { child, output } = this.launch(command);
    const [status] = await once(child, 'close');
    return { status, ...output };
  }

  private launch(command: string[]) {
    if (process.getuid!() !== 0)
      throw new Error("Only root can start the sandbox service's stand-in container.");
    const { capabilities = CAPABILITIES, container = [] } = this.options;
    const environment = inCheckout('.cache/python');
    const interpreter = execFileSync(`${environment}/bin/python`, [
      '-c',
      'import sys; print(sys.base_prefix)',
    ])
      .toString()
      .trim();
    const args = [
      ['--unshare-net', '--unshare-pid', '--unshare-ipc', '--die-with-parent', '--clearenv'],
      ['--cap-drop', 'ALL', ...capabilities.flatMap((name) => ['--cap-add', `CAP_${name}`])],
      ['--proc', '/proc', '--dev', '/dev', '--mqueue', '/dev/mqueue'],
      ['--perms', '0711', '--size', String(2 ** 31), '--tmpfs', '/tmp'],
      ...['/usr', '/bin', '/lib', '/lib64', '/etc/alternatives', interpreter].map((path) => readOnly(path)),
      readOnly(environment, '/app/.cache/python'),
      readOnly(inCheckout('libs/compute/python'), '/app/libs/compute/python'),
      ['--dir', '/run/sandbox', '--bind', this.folder, '/run/sandbox', ...container, '--remount-ro', '/'],
      command,
    ];
    const child = spawn('bwrap', args.flat());
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    return { child, output };
  }
}

/** `--dir` makes the folders above it open to all, as they are in an image. */
export const readOnly = (from: string, to = from) => ['--dir', join(to, '..'), '--ro-bind-try', from, to];

function childrenOf(pid: number) {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
}
