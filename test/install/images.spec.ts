import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { isInContext } from './support/dockerfile.js';
import { builtImage, ImageBuilder } from './support/image.js';

beforeAll(async () => {
  const builder = new ImageBuilder('Dockerfile');
  await Promise.all(['build', 'packages', 'sandbox', 'atrium'].map((stage) => builder.build(stage)));
}, 1_800_000);

const inApp = (stage: string, path = '') => join(builtImage(stage).root, 'app', path);

test("Atrium's image is not root, listens everywhere, and has a health check", () => {
  expect(builtImage('atrium')).toMatchObject({
    user: '1000:1000',
    env: { HOST: '0.0.0.0' },
    healthCheck: expect.any(Array),
  });
});

test('it holds no source, no tool for building and no setting of a mirror', () => {
  expect(existsSync(inApp('build', 'node_modules/vite'))).toBe(true);
  for (const path of ['libs', 'apps/portal', 'node_modules/@nestjs/cli', 'node_modules/vite'])
    expect([path, existsSync(inApp('atrium', path))]).toEqual([path, false]);
  expect(Object.keys(builtImage('atrium').env).join()).not.toMatch(/npm|mirror/i);
});

test("the sandbox's image holds Python and nothing of the server", () => {
  expect(readdirSync(inApp('sandbox')).sort()).toEqual(['.cache', 'libs', 'scripts']);
  expect(readdirSync(inApp('sandbox', 'libs'))).toEqual(['compute']);
});

test('no data, key or model is sent to a build', () => {
  const kept = [
    '.env',
    'data/atrium.sqlite',
    'deploy/certs/key.pem',
    'deploy/config/ca.pem',
    'deploy/models/a.gguf',
  ];
  expect([...kept, 'libs/core/src/index.ts'].filter(isInContext)).toEqual(['libs/core/src/index.ts']);
});
