import { spawn } from 'node:child_process';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { type AppError, builtPath } from '@app/core';
import { crashed, tooSlow } from './python-errors.js';
import { type Sandbox, SCRATCH_MB, type Worker } from './sandbox.js';

const REPLY_DESCRIPTOR = 3;
const START_TIMEOUT_S = 120;
const KEPT_COMPLAINT = 1000;
const NOBODY = '65534';

const SYSTEM_LIBRARIES = [
  ...['/usr/lib', '/lib'].flatMap((folder) => [
    `${folder}64`,
    `${folder}/x86_64-linux-gnu`,
    `${folder}/aarch64-linux-gnu`,
  ]),
  '/lib/ld-linux-aarch64.so.1',
  '/usr/share/zoneinfo',
];

/** What libs/compute/python/installation.py prints. */
export interface Interpreter {
  executable: string;
  /** What `executable` is a link to. */
  binary: string;
  prefix: string;
  basePrefix: string;
  path: string[];
  missing: string[];
  font: string | null;
  environment: Record<string, string>;
}

/** Starts each worker as a child of Atrium, in namespaces of its own. */
export class Bubblewrap implements Sandbox {
  readonly readiness = { timeoutMs: START_TIMEOUT_S * 1000, error: () => tooSlow(START_TIMEOUT_S) };
  readonly isGone = false;

  constructor(
    private readonly program: string,
    private readonly python: Interpreter,
    private readonly font: string,
    readonly memoryMb: number,
  ) {}

  startWorker(onEnd: (error: AppError) => void): Worker {
    const child = spawn(this.program, bubblewrapArguments(this.python, this.font), {
      env: {},
      stdio: ['pipe', 'ignore', 'pipe', 'pipe'],
    });
    let complaint = '';
    for (const source of [child, ...child.stdio])
      source?.on('error', (error: Error) => (complaint ||= error.message));
    child.on('close', () => onEnd(crashed()));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      complaint = (complaint + text).slice(-KEPT_COMPLAINT);
    });
    return {
      requests: child.stdin!,
      replies: child.stdio[REPLY_DESCRIPTOR] as Readable,
      complaint: () => complaint,
      kill: () => {
        child.kill('SIGKILL');
        // A sandbox that was killed while it was being set up may live on. It ends with its input.
        for (const stream of child.stdio) stream?.destroy();
      },
    };
  }

  close(): void {}
}

/** A root that holds Python, its libraries and a font, all read-only. Tables come through a pipe. */
function bubblewrapArguments(python: Interpreter, font: string): string[] {
  return [
    ['--unshare-all', '--unshare-user', '--disable-userns', '--die-with-parent', '--new-session'],
    ['--cap-drop', 'ALL', '--uid', NOBODY, '--gid', NOBODY, '--hostname', 'sandbox', '--clearenv'],
    // The worker puts itself under a seccomp filter, so no other process may be within its reach.
    ['--as-pid-1'],
    ...Object.entries(python.environment).map((variable) => ['--setenv', ...variable]),
    // First, so that it does not cover an interpreter that is installed under /tmp.
    ['--size', String(SCRATCH_MB * 2 ** 20), '--tmpfs', '/tmp', '--chdir', '/tmp'],
    ...[...SYSTEM_LIBRARIES, ...filesOf(python)].map((path) => ['--ro-bind-try', path, path]),
    python.executable === python.binary ? [] : ['--symlink', python.binary, python.executable],
    ['--ro-bind', font, '/fonts/cjk', '--ro-bind', builtPath('../libs/compute/python'), '/worker'],
    ['--dev', '/dev', '--remount-ro', '/dev', '--remount-ro', '/'],
    [python.executable, '-s', '-B', '/worker/worker.py', '/fonts/cjk'],
  ].flat();
}

/** Not the whole prefix: /usr and /usr/local hold much else, and perhaps Atrium's own folder. */
function filesOf({ binary, prefix, basePrefix, path }: Interpreter): string[] {
  const isShared = ['/usr', '/usr/local'].includes(basePrefix);
  return [
    binary,
    join(prefix, 'pyvenv.cfg'),
    ...(isShared ? path.flatMap(sharedLibraryBeside) : [join(basePrefix, 'lib')]),
    ...path.filter((folder) => [prefix, basePrefix].some((root) => folder.startsWith(`${root}/`))),
  ];
}

function sharedLibraryBeside(folder: string): string[] {
  const match = /^(.+)\/(python3\.\d+)$/.exec(folder);
  return match ? [`${match[1]}/lib${match[2]}.so.1.0`] : [];
}
