import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import type { Settings } from '@app/config';
import { type AppError, builtPath } from '@app/core';
import { noSandbox } from './python-errors.js';

/** Where `npm run setup:python` puts its interpreter. */
const OWN_PYTHON = builtPath('../.cache/python/bin/python');
const PACKAGES = ['pandas', 'numpy', 'scipy', 'matplotlib', 'pyarrow'];
const FONT_FOLDERS = ['/usr/share/fonts', '/usr/local/share/fonts'];
const CJK_FONTS = [/^(NotoSans(CJK(sc)?|SC)|SourceHanSans(SC|CN)?)(-Regular|-VF)?\.\w+$/, /^wqy-.+\.tt[cf]$/];

const DESCRIBE_YOURSELF = `
import importlib.util, json, os, sys
print(json.dumps({
  "executable": sys.executable, "binary": os.path.realpath(sys.executable),
  "prefix": sys.prefix, "basePrefix": sys.base_prefix, "path": sys.path,
  "missing": [name for name in sys.argv[1:] if not importlib.util.find_spec(name)]}))`;

export interface Interpreter {
  executable: string;
  /** What `executable` is a link to. */
  binary: string;
  prefix: string;
  basePrefix: string;
  path: string[];
  missing: string[];
}

/** What a sandbox is built from. */
export interface Sandbox {
  bubblewrap: string;
  python: Interpreter;
  font: string;
  memoryMb: number;
}

/** Throws an error that tells the admin what is missing. */
export async function findSandbox({ python, searchPath, memoryMb }: Settings['sandbox']): Promise<Sandbox> {
  if (python === 'off')
    throw noSandbox({ en: 'SANDBOX_PYTHON is set to off.', zh: 'SANDBOX_PYTHON 已设为 off。' });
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
  const font = await findFont([join(interpreter.prefix, 'fonts'), ...FONT_FOLDERS]);
  if (!font) throw lacking('Noto Sans CJK');
  return { bubblewrap, python: interpreter, font, memoryMb };
}

function findProgram(name: string, folders: string[]): string | undefined {
  return folders.map((folder) => resolve(folder, name)).find((path) => existsSync(path));
}

/** These few lines of ours are all the Python that ever runs outside the sandbox. */
async function describe(path: string, searchPath: string[]): Promise<Interpreter> {
  try {
    const { stdout } = await promisify(execFile)(path, ['-I', '-c', DESCRIBE_YOURSELF, ...PACKAGES], {
      env: { PATH: searchPath.join(':') },
      timeout: 30_000,
    });
    return JSON.parse(stdout) as Interpreter;
  } catch {
    throw noSandbox({ en: `${path} does not run as Python 3.`, zh: `${path} 无法作为 Python 3 运行。` });
  }
}

async function findFont(folders: string[]): Promise<string | undefined> {
  const listings = folders.map(async (folder) =>
    (await readdir(folder, { recursive: true }).catch(() => [])).map((file) => join(folder, file)),
  );
  const files = (await Promise.all(listings)).flat();
  return CJK_FONTS.flatMap((name) => files.filter((file) => name.test(basename(file))))[0];
}

function lacking(what: string): AppError {
  return noSandbox({
    en: `Not installed: ${what}. Run "npm run setup:python", then restart Atrium.`,
    zh: `尚未安装：${what}。请运行“npm run setup:python”，然后重启 Atrium。`,
  });
}
