import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { installedPath } from '@app/core';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { PASSWORD } from '../../support/atrium.js';
import { scratchFolder } from '../../support/storage.js';
import { withoutNpmScript } from './image.js';
import { Program, TOOLS } from './program.js';
import { expectDemo, logIn, expectPortalAndAnalysis } from './uses.js';

/** Installs Atrium on Node 24 with these arguments of `npm install --global`, and tests it away from the checkout. */
export function testInstalled(source: () => Promise<string[]>) {
  const prefix = scratchFolder();
  const installed = (path: string) => join(prefix, 'lib/node_modules/atrium', path);
  const PATH = [join(prefix, 'bin'), join(TOOLS, 'bin')].join(delimiter);
  const programs: Program[] = [];

  function atrium(...args: string[]) {
    const env = { PATH, PORT: '0', ADMIN_PASSWORD: PASSWORD };
    programs.push(new Program(['atrium', ...args], { cwd: scratchFolder(), env }));
    return programs.at(-1)!;
  }

  async function adminOf(server: Program) {
    return logIn((await server.printed(/listening on (http:\S+)\n/))[1]!);
  }

  beforeAll(async () => {
    const env = { ...withoutNpmScript(process.env), PATH: PATH + delimiter + process.env.PATH };
    const prepared = scratchFolder();
    const install = ['npm', 'install', '--global', '--prefix', prepared, ...(await source())];
    await new Program(install, { cwd: scratchFolder(), env }).result();
    // The offline install carries this folder to another place.
    renameSync(prepared, prefix);
  }, 1_200_000);
  afterAll(() => Promise.all(programs.map((program) => program.stop())));

  test('`atrium ask` answers about a sample', async () => {
    const answer = await atrium('ask', installed('samples/sales.xlsx'), 'What is the total Budget?').result();
    expect(answer).toContain('500,000');
  });

  test('`atrium serve` has its portal, and analyses an upload', async () => {
    await expectPortalAndAnalysis(await adminOf(atrium('serve')));
  });

  test('`atrium demo` has the samples and the browser extension', async () => {
    await expectDemo(await adminOf(atrium('demo')));
  });

  test('the Python files and their setup came along', () => {
    const files = readdirSync(installedPath('libs/compute/python')).filter((name) => name !== '__pycache__');
    expect(readdirSync(installed('libs/compute/python'))).toEqual(files);
    const { scripts } = JSON.parse(readFileSync(installed('package.json'), 'utf8'));
    expect(existsSync(installed(scripts['setup:python'].split(' ')[1]))).toBe(true);
  });

  test('no source, test or setting came along, and SQLite needed no compiler', () => {
    expect(readdirSync(installed('.')).filter((name) => !name.endsWith('.md'))).toEqual([
      'apps',
      'bin',
      'dist',
      'libs',
      'node_modules',
      'package.json',
      'samples',
      'scripts',
    ]);
    expect(readdirSync(installed('node_modules/better-sqlite3'))).not.toContain('build');
  });
}
