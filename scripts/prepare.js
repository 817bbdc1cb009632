// npm runs this in the clone that it makes to install Atrium from a git URL, which has to be built.
// It also runs it after `npm ci` or `npm install` in a checkout, where nothing is wanted.
import { execSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';

const project = process.env.npm_config_local_prefix;

/** @param {string} command @returns {void} */
function run(command) {
  execSync(command, { stdio: ['ignore', 2, 2], env: { ...process.env, npm_config_global: 'false' } });
}

if (project && realpathSync(project) !== process.cwd()) {
  // For a global install, npm leaves the clone without its packages.
  if (!existsSync('node_modules/@nestjs/cli'))
    run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
  run('node scripts/build.js --no-install');
}
