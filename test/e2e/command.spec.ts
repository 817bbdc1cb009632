import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { Atrium, runCommand } from '../support/atrium.js';
import { code, done, ORDERS_CSV, TOTAL_SQL, workbook } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { scratchFolder } from '../support/storage.js';

function fileWith(name: string, content: string | Buffer) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

const orders = fileWith('orders.csv', ORDERS_CSV);

describe('atrium ask', () => {
  test('answers by rules with no model, says how it read the question, and leaves nothing behind', async () => {
    const TMPDIR = scratchFolder();
    const { status, stdout, stderr } = await runCommand(['ask', orders, 'What is the average amount?'], {
      TMPDIR,
    });
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/\*\*500\*\*[^]*Read as: Average of amount/);
    expect(readdirSync(TMPDIR)).toEqual([]);
  });

  test('takes several files, and replies in Chinese with every figure verified', async () => {
    const budgets = fileWith(
      '预算.xlsx',
      workbook({
        '2025年': [
          ['部门', '预算(万元)'],
          ['1组', 0.1],
          ['1组', 0.2],
          ['2组', 7],
        ],
      }),
    );
    const { stdout } = await runCommand(['ask', orders, budgets, '各部门的预算合计', '--json']);
    const analysis = JSON.parse(stdout);

    expect(analysis).toMatchObject({ status: 'done', answered: true, mode: 'rules' });
    expect(analysis.results[0].rows).toEqual([
      ['1组', '0.3'],
      ['2组', '7.0'],
    ]);
    expect(analysis.reply).toContain('问题理解为');
    expect(analysis.figures.map(({ text, verified }: any) => [text, verified])).toEqual([
      ['0.3', true],
      ['7.0', true],
      ['3', true],
    ]);
  });

  test('exits with 1, and says how to connect a model, when the rules do not understand', async () => {
    const { status, stdout } = await runCommand(['ask', '--json', orders, 'Total amount excluding returns']);
    expect([status, JSON.parse(stdout)]).toMatchObject([
      1,
      { answered: false, figures: [], reply: expect.stringMatching(/returns[^]*LLM_INTERNAL_BASE_URL/) },
    ]);
  });

  test('does not keep a script waiting for a choice, and lists the choices', async () => {
    const fees = fileWith('fees.csv', 'City,Fee (USD),Fee (EUR)\nAlder,10,7\nBirch,20,16\n');
    const { status, stdout } = await runCommand(['ask', fees, 'total fee']);
    expect([status, stdout]).toEqual([1, expect.stringContaining('Fee (USD), Fee (EUR)')]);
  });

  test("uses a configured model, and keeps the model's control characters from the terminal", async () => {
    const model = await ScriptedModel.start();
    model.script(code(TOTAL_SQL), done('It is \x07\x1bc2,000.'));
    const { stdout } = await runCommand(['ask', orders, 'Total?'], model.env('external')).finally(() =>
      model.stop(),
    );
    expect(stdout).toBe('It is c2,000.\n');
  });
});

test('atrium inspect prints the reading, as text or JSON', async () => {
  expect((await runCommand(['inspect', orders])).stdout).toMatch(
    /df_orders.*4 rows[^]*amount: number.*sum 2000\.00/,
  );
  expect(JSON.parse((await runCommand(['inspect', orders, '--json'])).stdout)).toMatchObject({
    name: 'orders.csv',
    tables: [{ name: 'df_orders', range: 'A1:B5', rows: 4, columns: [{ type: 'text' }, { sum: '2000.00' }] }],
  });
});

test.each<[string[], number, RegExp, Record<string, string>?]>([
  [['ask', orders], 2, /question/],
  [['inspect'], 2, /missing required argument/],
  [['dance'], 2, /unknown command/],
  [['ask', orders, ' '], 1, /must not be empty/],
  [['inspect', 'missing.csv'], 1, /missing\.csv: .*not found/],
  [['inspect', fileWith('blank.csv', ''), '--json'], 1, /blank\.csv: .*empty/],
  [['user', 'list'], 1, /no data at/],
  [['serve'], 1, /PORT/, { PORT: 'eighty' }],
  [['serve'], 1, /ADMIN_PASSWORD/, { PORT: '0', ADMIN_PASSWORD: 'short' }],
])('atrium %j exits with %i and its cause', async (args, status, cause, env = {}) => {
  expect(await runCommand(args, env)).toEqual({ status, stdout: '', stderr: expect.stringMatching(cause) });
});

test('atrium user manages accounts beside a running server', async () => {
  const atrium = await Atrium.start();
  const user = async (args: string[], input?: string) =>
    JSON.parse((await runCommand(['user', ...args, '--json'], atrium.env, input)).stdout);
  try {
    const { password } = await user(['add', 'sample1', '--display-name', 'Sample One']);
    const client = await atrium.login('sample1', password);
    await user(['grant-admin', 'sample1']);
    expect(await client.ok('GET', '/api/me')).toMatchObject({ display_name: 'Sample One', is_admin: true });

    await user(['reset-password', 'sample1', '--password-stdin'], 'typed-password\n');
    expect((await client.call('GET', '/api/me')).status).toBe(401);
    await atrium.login('sample1', 'typed-password');

    // 示例, as Excel saves it on a Chinese system.
    const csv = Buffer.concat([
      Buffer.from('username,display_name\nsample2,'),
      Buffer.from('cabec0fd', 'hex'),
    ]);
    await user(['import', fileWith('users.csv', csv)]);
    expect(await user(['list'])).toMatchObject([
      { username: 'admin' },
      { online: true },
      { display_name: '示例', online: false },
    ]);
  } finally {
    await atrium.stop();
  }
});
