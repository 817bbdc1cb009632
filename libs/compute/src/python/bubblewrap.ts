import { join } from 'node:path';
import { builtPath } from '@app/core';
import type { Interpreter, Sandbox } from './find-sandbox.js';

export const FILTER_DESCRIPTOR = 4;
const SCRATCH_BYTES = 64 * 2 ** 20;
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

const ENVIRONMENT = {
  HOME: '/tmp',
  LANG: 'C.UTF-8',
  MPLBACKEND: 'agg',
  // Sets keep their order when a block is run again.
  PYTHONHASHSEED: '0',
  // The memory limit counts address space, of which each thread and each allocator would reserve plenty.
  OPENBLAS_NUM_THREADS: '1',
  OMP_NUM_THREADS: '1',
  ARROW_DEFAULT_MEMORY_POOL: 'system',
  MALLOC_ARENA_MAX: '1',
};

/** A root that holds Python, its libraries and a font, all read-only. Tables come through a pipe. */
export function bubblewrapArguments({ python, font, memoryMb }: Sandbox): string[] {
  // With no /proc, the loader cannot find the libraries that lie beside the interpreter by itself.
  const environment = { ...ENVIRONMENT, LD_LIBRARY_PATH: join(python.basePrefix, 'lib') };
  return [
    ['--unshare-all', '--unshare-user', '--disable-userns', '--die-with-parent', '--new-session'],
    ['--cap-drop', 'ALL', '--uid', NOBODY, '--gid', NOBODY, '--hostname', 'sandbox'],
    ['--seccomp', String(FILTER_DESCRIPTOR), '--clearenv'],
    ...Object.entries(environment).map((variable) => ['--setenv', ...variable]),
    // First, so that it does not cover an interpreter that is installed under /tmp.
    ['--size', String(SCRATCH_BYTES), '--tmpfs', '/tmp', '--chdir', '/tmp'],
    ...[...SYSTEM_LIBRARIES, ...filesOf(python)].map((path) => ['--ro-bind-try', path, path]),
    python.executable === python.binary ? [] : ['--symlink', python.binary, python.executable],
    ['--ro-bind', font, '/fonts/cjk', '--ro-bind', builtPath('../libs/compute/python'), '/worker'],
    ['--dev', '/dev', '--remount-ro', '/dev', '--remount-ro', '/'],
    [python.executable, '-s', '-B', '/worker/worker.py', String(memoryMb)],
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
