import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { PASSWORD } from '../../support/atrium.js';
import { REQUIRED } from '../support/compose.js';
import { Stack } from '../support/stack.js';
import { logIn } from '../support/uses.js';

const { MODEL_GGUF } = process.env;

(MODEL_GGUF ? test : test.skip)("Atrium reaches llama.cpp, and not through the company's proxy", async () => {
  const { MODEL_FILE } = REQUIRED;
  const HTTP_PROXY = 'http://127.0.0.1:3128';
  const stack = await Stack.create(['model'], { MODEL_FILE, HTTP_PROXY, ADMIN_PASSWORD: PASSWORD });
  try {
    mkdirSync(join(stack.folder, 'deploy/models'), { recursive: true });
    copyFileSync(MODEL_GGUF!, join(stack.folder, 'deploy/models', MODEL_FILE));
    stack.services.model.environment = { http_proxy: HTTP_PROXY };
    const [atrium] = await stack.up('atrium', 'model');

    const admin = await logIn(`http://${atrium!.address}:7860`);
    expect(await admin.ok('POST', '/api/admin/providers/internal/test')).toMatchObject({
      ok: true,
    });
  } finally {
    await stack.down();
  }
});
