import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { uploadForm } from '../support/client.js';
import { ORDERS_CSV, until, workbook } from '../support/fixtures.js';

const LIMIT = 52_428_800;
const SHEETS = {
  销售: [
    ['区域', '销售额'],
    ['华东', 0.1],
    ['华南', 0.2],
  ],
  '预算 2025': [
    ['部门', '预算', '备注'],
    ['甲', 10, '示例'],
  ],
};

let atrium: Atrium;

beforeAll(async () => {
  atrium = await Atrium.start();
});
afterAll(() => atrium.stop());

const storedUnder = (...path: string[]) =>
  readdirSync(join(atrium.dataDir, ...path), { recursive: true }) as string[];

test.each(['xlsx', 'xls'] as const)(
  'an .%s keeps its Chinese name, its every sheet and its original',
  async (type) => {
    const user = await atrium.newUser();
    const content = workbook(SHEETS, type);
    const file = await user.upload(`销售 报表（终）.${type}`, content);

    const summary = {
      id: file.id,
      name: `销售 报表（终）.${type}`,
      sheets: ['销售', '预算 2025'],
      rows: 3,
      cols: 3,
    };
    expect(file).toMatchObject({
      ...summary,
      merge_count: 0,
      tables: [{ name: 'df_销售' }, { name: 'df_预算_2025' }],
    });
    expect(file.tables[0].columns[1]).toMatchObject({ type: 'number', sum: '0.3' });
    expect(await user.ok('GET', '/api/files')).toMatchObject([{ ...summary, type, size: content.length }]);

    const stored = storedUnder('users', String(user.id));
    const original = stored.find((path) => path.endsWith('original'))!;
    expect(readFileSync(join(atrium.dataDir, 'users', String(user.id), original)).equals(content)).toBe(true);
    expect(stored.filter((path) => path.endsWith('.parquet'))).toHaveLength(2);
  },
);

test('a bad file is refused with its cause, and leaves nothing behind', async () => {
  const user = await atrium.newUser();
  const cases: [FormData | undefined, RegExp][] = [
    [uploadForm('notes.pdf', '%PDF-1.7'), /PDF|\.pdf/],
    [uploadForm('nothing.csv', ''), /empty/],
    [uploadForm('cut.xlsx', workbook(SHEETS).subarray(0, 900)), /damaged/],
    [uploadForm('big.csv', Buffer.alloc(LIMIT + 1, 'a\n')), /too large.*50 MB/],
    [uploadForm('bigger.csv', Buffer.alloc(LIMIT + 5e6, 'a\n')), /too large.*50 MB/],
    [uploadForm('orders.csv', ORDERS_CSV, { internal_only: 'perhaps' }), /internal_only/],
    [undefined, /No file/],
  ];
  for (const [form, cause] of cases) {
    const { status, body } = await user.call('POST', '/api/files/upload', form);
    expect([status, body.error.message]).toEqual([400, expect.stringMatching(cause)]);
  }

  expect(await user.ok('GET', '/api/files')).toEqual([]);
  expect(storedUnder('incoming')).toEqual([]);
  expect(() => storedUnder('users', String(user.id))).toThrow('ENOENT');
});

test('a file of exactly 50 MB is read', async () => {
  const line = `1,${'x'.repeat(1021)}\n`;
  const csv = `n,${'t'.repeat(1021)}\n${line.repeat(LIMIT / 1024 - 1)}`;
  const file = await (await atrium.admin()).upload('full.csv', csv);
  expect([file.size, file.tables[0].columns[0].sum]).toEqual([LIMIT, '51199']);
});

test('a refusal reaches a client that is still sending, on a connection that is to close', async () => {
  const form = uploadForm('long.csv', Buffer.alloc(20e6, 'a'));
  expect(await atrium.anonymous().call('POST', '/api/files/upload', form)).toMatchObject({
    status: 401,
    body: { error: { code: 'NOT_LOGGED_IN' } },
  });
});

const readers = () =>
  spawnSync('pgrep', ['-P', String(atrium.pid), '-f', 'reader.worker'], { encoding: 'utf8' }).stdout.trim();

test('a reader stays for the next small file, and leaves after a large one', async () => {
  await atrium.restart();
  const user = await atrium.newUser();
  await user.upload('first.csv', ORDERS_CSV);
  const reader = readers();
  await user.upload('second.csv', ORDERS_CSV);
  expect(reader).toMatch(/^\d+$/);
  expect(readers()).toBe(reader);

  await user.upload('long.csv', `n,text\n${'1,made up\n'.repeat(4e6)}`);
  await until(() => !readers());
});

test('the server answers, and reads other files, while one reading stands still', async () => {
  await atrium.restart();
  const user = await atrium.newUser();

  let isRead = false;
  const long = user.upload('long.csv', `n,text\n${'1,made up\n'.repeat(3e6)}`).finally(() => (isRead = true));
  let reader = 0;
  await until(() => (reader = Number(readers())));
  process.kill(reader, 'SIGSTOP');
  try {
    const { id } = await user.upload('orders.csv', ORDERS_CSV);
    expect((await user.ask('What is the total amount?', { file_ids: [id] })).reply).toContain('2,000.00');
    expect(isRead).toBe(false);
  } finally {
    process.kill(reader, 'SIGCONT');
  }
  expect((await long).rows).toBe(3e6);
});

test('a deleted file is gone from the list and from new questions, and its answers stay', async () => {
  const user = await atrium.newUser();
  const { id } = await user.upload('orders.csv', ORDERS_CSV);
  const { session_id } = await user.ask('What is the total amount?', { file_ids: [id] });
  await user.ok('DELETE', `/api/files/${id}`);

  expect(await user.ok('GET', '/api/files')).toEqual([]);
  const again = await user.call('POST', '/api/chat', { message: 'How many rows?', session_id });
  expect([again.status, again.body.error.code]).toEqual([404, 'FILE_DELETED']);
  expect(await user.ok('GET', `/api/sessions/${session_id}/messages`)).toMatchObject([
    { role: 'user' },
    { content: expect.stringContaining('2,000.00') },
  ]);
});
