// Brings a checkout up to date: installs and builds whatever changed since the last run, and nothing else.
// It runs before any package is installed, so it uses Node alone. `--no-install` takes the packages as they are.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** @param {...string} paths @returns {string[]} */
function filesIn(...paths) {
  return paths
    .flatMap((path) =>
      statSync(path).isDirectory() ? filesIn(...readdirSync(path).map((name) => join(path, name))) : path,
    )
    .filter((path) => !path.endsWith('.spec.ts'))
    .sort();
}

/** @param {string[]} files @returns {string} */
function fingerprint(files) {
  // Native packages fit one Node version on one kind of machine.
  const hash = createHash('sha256').update(`${process.versions.modules} ${process.platform} ${process.arch}`);
  for (const file of files) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

/** @param {{ title: string, inputs: string[], stamp: string, command: string }} step @returns {void} */
function runIfChanged({ title, inputs, stamp, command }) {
  const current = fingerprint(inputs);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === current) return;

  console.error(`${title}…`);
  rmSync(stamp, { force: true });
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) {
    console.error(`${title} failed: ${command}`);
    process.exit(1);
  }
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, current);
}

if (!process.argv.includes('--no-install')) {
  runIfChanged({
    title: 'Installing packages (a few minutes the first time)',
    inputs: ['package-lock.json'],
    stamp: 'node_modules/.atrium-stamp',
    // Unlike `npm ci`, this keeps what is already right. SQLite is compiled again only for another Node.
    command:
      'npm install --no-save --include=dev --loglevel=error --no-audit --no-fund && ' +
      `(node -e "require('better-sqlite3')()" || npm rebuild better-sqlite3)`,
  });
}
runIfChanged({
  title: 'Building the server',
  inputs: filesIn(
    'package-lock.json',
    'tsconfig.json',
    'tsconfig.build.json',
    'apps/server',
    'apps/simulators',
    'config',
    'libs',
  ),
  stamp: 'dist/apps/server/.stamp',
  command: 'npx --no -- nest build',
});
runIfChanged({
  title: 'Building the portal',
  inputs: [
    ...filesIn('package-lock.json', 'apps/portal', 'samples'),
    ...filesIn('libs').filter((path) => path.endsWith('.contract.ts')),
  ],
  stamp: 'dist/apps/portal/.stamp',
  command: 'npx --no -- vite build apps/portal --logLevel warn',
});
