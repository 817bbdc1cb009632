import type { IncomingMessage } from 'node:http';
import { CapabilityRegistry, PromptRegistry } from '@app/core';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { embeddedAtrium } from '../support/embedded-atrium.js';
import { freshStorage } from '../support/storage.js';
import { PROMPTS, TOOLS } from './fixtures.js';
import { runSuite } from './suite.js';

let atrium: Awaited<ReturnType<typeof embeddedAtrium>>;

beforeAll(async () => {
  atrium = await embeddedAtrium(await freshStorage());
  const { app } = atrium;
  for (const tool of TOOLS) app.get(CapabilityRegistry).register(tool);
  for (const prompt of PROMPTS) app.get(PromptRegistry).register(prompt);
  await atrium.work();

  const { token } = await (await atrium.newUser('suite')).ok('POST', '/api/tokens', { name: 'suite' });
  // The suite has no way to send a token.
  app.getHttpServer().prependListener('request', (request: IncomingMessage) => {
    request.headers.authorization = `Bearer ${token}`;
  });
});

afterAll(() => atrium.app.close());

test.each(['2025-11-25', '2026-07-28'])(
  'the server meets the requirements of %s',
  async (revision) => {
    const output = await runSuite(revision, [
      'server',
      '--url',
      `${atrium.url}/mcp`,
      '--requirements',
      revision,
    ]);

    expect(output).toMatch(/✓ \S*elicitation/);
  },
  600_000,
);
