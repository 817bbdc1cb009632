import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { McpClient, REVISIONS } from '../support/mcp.js';

const FREIGHT = '区域,运费(含税),运费(不含税)\n华东,11,10\n华南,22,20\n';

let atrium: Atrium;
let user: Client;
let file_ids: number[];

beforeAll(async () => {
  atrium = await Atrium.start();
  user = await atrium.admin();
  file_ids = [(await user.upload('运费.csv', FREIGHT)).id];
});
afterAll(() => atrium.stop());

const accept = (content?: object) => ({ action: 'accept', content });

describe.each(REVISIONS)('a client of %s', (revision) => {
  test('uploads a file, analyses it and answers a form', async () => {
    const client = await McpClient.of(user, revision, { onForm: () => accept({ column: '运费(不含税)' }) });
    const analysis = await client.ok('analyze_data', { message: '运费合计', file_ids });

    expect(analysis.results[0].rows).toEqual([[30]]);
    expect(analysis.portal_url).toBe(`${atrium.url}/sessions/${analysis.session_id}`);
  });
});
