import { join } from 'node:path';
import { installedPath } from '@app/core';
import { scratchFolder } from '../support/storage.js';
import { withoutNpmScript } from './support/image.js';
import { testInstalled } from './support/installed.js';
import { Program } from './support/program.js';

testInstalled(async () => {
  const folder = scratchFolder();
  const options = { cwd: installedPath('.'), env: withoutNpmScript(process.env) };
  const name = await new Program(['npm', 'pack', '--silent', '--pack-destination', folder], options).result();
  return [join(folder, name.trim())];
});
