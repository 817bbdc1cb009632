import { once } from 'node:events';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { installedPath } from '@app/core';
import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { generate } from 'selfsigned';
import { scratchFolder } from '../support/storage.js';
import { ImageBuilder } from './support/image.js';
import { Program } from './support/program.js';

// The mirror is empty, so each step fails. That it was asked shows that its address and its CA were taken.
let mirror: Server;
let args: Record<string, string>;
let asked: string[];

beforeAll(async () => {
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'Made-up mirror' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }],
  });
  mirror = createServer({ cert, key }, (request, response) => {
    asked.push(request.url!);
    response.writeHead(404).end();
  });
  await once(mirror.listen(0, '127.0.0.1'), 'listening');
  const origin = `https://127.0.0.1:${(mirror.address() as AddressInfo).port}`;
  args = {
    NPM_MIRROR: `${origin}/npm/`,
    APT_MIRROR: `${origin}/apt/`,
    PYPI_MIRROR: `${origin}/pypi/simple`,
    MIRROR_CA: cert.trim(),
  };
});
beforeEach(() => {
  asked = [];
});
afterAll(() => once(mirror.close(), 'close'));

const build = (stage: string) =>
  new ImageBuilder('Dockerfile', { args, folder: scratchFolder() }).build(stage);

test('npm asks NPM_MIRROR', async () => {
  await expect(build('packages')).rejects.toThrow(args.NPM_MIRROR);
  expect(asked).toContain('/npm/better-sqlite3');
});

test('apt asks APT_MIRROR, also for security updates', async () => {
  await expect(build('sandbox')).rejects.toThrow(args.APT_MIRROR);
  expect(new Set(asked.map((path) => path.split('/dists/')[0]))).toEqual(
    new Set(['/apt/debian', '/apt/debian-security']),
  );
});

// The build does not get as far as pip.
test('pip asks PYPI_MIRROR', async () => {
  const pip = ['/usr/bin/python3', '-m', 'pip', 'download', '--disable-pip-version-check', 'pandas'];
  await new Program(['bash', installedPath('deploy/with-mirrors.sh'), ...pip], {
    cwd: scratchFolder(),
    env: { PATH: process.env.PATH, ...args },
  }).status;
  expect(asked).toEqual(['/pypi/simple/pandas/']);
});
