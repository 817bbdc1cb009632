import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { promisify } from 'node:util';
import type { Settings } from '@app/config';
import { type AppError, builtPath } from '@app/core';
import { Bubblewrap, type Interpreter } from './bubblewrap.js';
import { noSandbox } from './python-errors.js';

/** Where `npm run setup:python` puts its interpreter. */
const OWN_PYTHON = builtPath('../.cache/python/bin/python');
const DESCRIBE_YOURSELF = builtPath('../libs/compute/python/installation.py');

/** Throws an error that tells the admin what is missing. */
export async function findBubblewrap({
  python,
  searchPath,
  memoryMb,
}: Settings['sandbox']): Promise<Bubblewrap> {
  if (process.platform !== 'linux' || !['x64', 'arm64'].includes(process.arch))
    throw noSandbox({
      en: 'The sandbox needs Linux on x64 or arm64.',
      zh: '沙箱需要 x64 或 arm64 上的 Linux。',
    });

  const wanted = python ?? (existsSync(OWN_PYTHON) ? OWN_PYTHON : 'python3');
  const path = wanted.includes('/') ? resolve(wanted) : findProgram(wanted, searchPath);
  if (!path || !existsSync(path)) throw lacking(wanted);
  const interpreter = await describe(path, searchPath);
  if (interpreter.missing.length > 0) throw lacking(`${interpreter.missing.join(', ')} (${path})`);

  // A conda environment may bring both of these along.
  const bubblewrap = findProgram('bwrap', [dirname(path), ...searchPath, '/usr/bin']);
  if (!bubblewrap) throw lacking('bubblewrap');
  if (!interpreter.font) throw lacking('Noto Sans CJK');
  return new Bubblewrap(bubblewrap, interpreter, interpreter.font, memoryMb);
}

function findProgram(name: string, folders: string[]): string | undefined {
  return folders.map((folder) => resolve(folder, name)).find((path) => existsSync(path));
}

/** These few lines of ours are all the Python that ever runs outside the sandbox. */
async function describe(path: string, searchPath: string[]): Promise<Interpreter> {
  try {
    const { stdout } = await promisify(execFile)(path, ['-I', DESCRIBE_YOURSELF], {
      env: { PATH: searchPath.join(':') },
      timeout: 30_000,
    });
    return JSON.parse(stdout) as Interpreter;
  } catch {
    throw noSandbox({ en: `${path} does not run as Python 3.`, zh: `${path} 无法作为 Python 3 运行。` });
  }
}

function lacking(what: string): AppError {
  return noSandbox({
    en: `Not installed: ${what}. Run "npm run setup:python", then restart Atrium.`,
    zh: `尚未安装：${what}。请运行“npm run setup:python”，然后重启 Atrium。`,
  });
}
