import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Settings } from '@app/config';
import { expect, test } from '@jest/globals';
import { ServerList } from './server-list.service.js';

const SECRET = 'made-up-key';
const ENTRY = { url: 'https://desk.example/mcp', tools: ['book'] };

function listOf(text?: string) {
  const DATA_DIR = mkdtempSync(join(process.env.TEST_SCRATCH!, 'servers-'));
  if (text !== undefined) writeFileSync(join(DATA_DIR, 'mcp-servers.json'), text);
  return new ServerList(new Settings({ DATA_DIR })).all();
}

const fileWith = (changes: object, name = 'desk') =>
  JSON.stringify({ mcpServers: { [name]: { ...ENTRY, ...changes } } });

test('no file means no servers', async () => {
  expect(await listOf()).toEqual([]);
});

test("an entry may be pasted from another client's file, and saved by Notepad", async () => {
  expect(await listOf(`\uFEFF${fileWith({ type: 'http' }, '前台')}`)).toMatchObject([
    { name: '前台', ...ENTRY, headers: {}, timeout_s: 60 },
  ]);
});

test.each([
  [`{\n"key": "${SECRET}"\n"tools": []}`, 'line 3 is not valid JSON'],
  [`{"key": ${SECRET}}`, 'not valid JSON'],
  ['{"servers": {}}', 'mcpServers: '],
  [fileWith({}, '../desk'), 'a name has up to 64 letters'],
  [fileWith({ tools: undefined }), 'desk.tools: must list the names'],
  [fileWith({ command: 'npx', args: [SECRET] }), 'starts no programs'],
  [fileWith({ type: 'sse' }), 'desk.type'],
  [fileWith({ header: { key: SECRET } }), '"header"'],
  [fileWith({ url: SECRET }), 'desk.url: must start with http'],
  [fileWith({ url: `https://me:${SECRET}@desk.example` }), 'must hold no login'],
  [fileWith({ headers: { Authorization: `${SECRET}\n` } }), 'desk.headers'],
  [fileWith({ headers: { [`Authorization: ${SECRET}`]: '' } }), 'desk.headers'],
])('%s is refused with its cause and without its secret', async (text, cause) => {
  const error = await listOf(text).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'SERVERS_FILE_BROKEN', message: expect.stringContaining(cause) });
  expect(JSON.stringify(error.text)).not.toContain(SECRET);
});
