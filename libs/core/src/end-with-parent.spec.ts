import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { builtPath } from './installation.js';

const CHILD = `import('${pathToFileURL(builtPath('libs/core/src/end-with-parent.js')).href}').then(({ endWithParent }) => {
  endWithParent();
  require('node:fs').writeSync(1, 'busy');
  for (const end = Date.now() + 30_000; Date.now() < end; );
  require('node:fs').writeSync(1, ' and never stopped');
})`;
const PARENT = `require('node:child_process').spawn(process.execPath, ['-e', process.argv[1]], { stdio: 'inherit' })`;

test('a child that is too busy to listen still ends when its parent is killed', async () => {
  const parent = spawn(process.execPath, ['-e', PARENT, CHILD]);
  let output = '';
  parent.stdout.on('data', (text) => (output += text));
  await once(parent.stdout, 'data');

  parent.kill('SIGKILL');
  // The child holds the other end of the pipe for as long as it lives.
  await once(parent.stdout, 'close');
  expect(output).toBe('busy');
});
