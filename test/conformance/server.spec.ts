import type { IncomingMessage, Server } from 'node:http';
import { Users } from '@app/accounts';
import { Settings } from '@app/config';
import { CapabilityRegistry, PromptRegistry } from '@app/core';
import { TaskWorker } from '@app/tasks';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { INestApplication } from '@nestjs/common';
import { createHttpServer } from '../../apps/server/src/http-server.js';
import { PASSWORD } from '../support/atrium.js';
import { Client } from '../support/client.js';
import { freshStorage } from '../support/storage.js';
import { PROMPTS, TOOLS } from './fixtures.js';
import { runSuite } from './suite.js';

let app: INestApplication;
let url: string;

beforeAll(async () => {
  app = await createHttpServer(new Settings({ ...(await freshStorage()), SANDBOX_PYTHON: 'off' }));
  for (const tool of TOOLS) app.get(CapabilityRegistry).register(tool);
  for (const prompt of PROMPTS) app.get(PromptRegistry).register(prompt);
  await app.listen(0, '127.0.0.1');
  await app.get(TaskWorker).start();
  url = await app.getUrl();

  const account = { username: 'suite', password: PASSWORD };
  await app.get(Users).add(account);
  const user = new Client(url);
  await user.ok('POST', '/api/login', account);
  const { token } = await user.ok('POST', '/api/tokens', { name: 'suite' });
  // The suite has no way to send a token.
  (app.getHttpServer() as Server).prependListener('request', (request: IncomingMessage) => {
    request.headers.authorization = `Bearer ${token}`;
  });
}, 120_000);

afterAll(() => app.close());

test.each(['2025-11-25', '2026-07-28'])(
  'the server meets the requirements of %s',
  async (revision) => {
    const output = await runSuite(revision, ['server', '--url', `${url}/mcp`, '--requirements', revision]);

    expect(output).toMatch(/✓ \S*elicitation/);
  },
  600_000,
);
