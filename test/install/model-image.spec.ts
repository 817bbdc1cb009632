import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { ImageBuilder } from './support/image.js';
import { Program } from './support/program.js';

(process.env.MODEL_GGUF ? test : test.skip)("the model's image has llama-server", async () => {
  const micromamba = (await new Program(['sh', '-c', 'command -v micromamba']).result()).trim();
  const builder = new ImageBuilder('deploy/model.Dockerfile', {
    baseFiles: ['--ro-bind', micromamba, '/usr/local/bin/micromamba', '--ro-bind', '/etc/ssl', '/etc/ssl'],
  });
  const { root, entrypoint } = await builder.build('model');
  expect(existsSync(join(root, entrypoint[0]!))).toBe(true);
});
