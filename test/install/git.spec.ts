import { pathToFileURL } from 'node:url';
import { installedPath } from '@app/core';
import { testInstalled } from './support/installed.js';
import { Program } from './support/program.js';

testInstalled(async () => {
  const checkout = installedPath('.');
  const commit = await new Program(['git', 'rev-parse', 'HEAD'], { cwd: checkout }).result();
  return ['--install-links', `git+${pathToFileURL(checkout).href}#${commit.trim()}`];
});
