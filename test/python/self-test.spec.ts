import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { scratchFolder } from '../support/storage.js';

test.each([
  ['cannot start', 'echo "bwrap: No permissions to create a namespace" >&2; exit 1', /No permissions/],
  [
    'shows the data folder',
    'export PATH=/usr/bin:/bin; for last; do [ "$last" = --dev ] && set -- "$@" --ro-bind DATA DATA; set -- "$@" "$last"; shift; done; exec bwrap "$@"',
    /can read the data folder/,
  ],
])('a bubblewrap that %s leaves Python off', async (_, script, cause) => {
  const [programs, DATA_DIR] = [scratchFolder(), scratchFolder()];
  writeFileSync(join(programs, 'bwrap'), `#!/bin/sh\n${script.replaceAll('DATA', DATA_DIR)}\n`, {
    mode: 0o755,
  });
  const { PATH = '', SANDBOX_PYTHON = '' } = process.env;
  const atrium = await Atrium.start({ DATA_DIR, PATH: `${programs}:${PATH}`, SANDBOX_PYTHON });
  try {
    const status = await (await atrium.admin()).ok('GET', '/api/admin/python');
    expect(status).toEqual({ available: false, reason: expect.stringMatching(cause) });
    expect(readdirSync(DATA_DIR).join()).not.toContain('self-test');
  } finally {
    await atrium.stop();
  }
});
