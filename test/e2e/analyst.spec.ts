import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { countTokens } from '@app/llm/tokens.js';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { code, done, ORDERS_CSV, TOTAL_SQL, until, workbook } from '../support/fixtures.js';
import { chunk, type Reply, ScriptedModel, sendEvents } from '../support/scripted-model.js';

const KEY = 'made-up-model-key';
const WINDOW = 8192;

let atrium: Atrium;
let model: ScriptedModel;
let user: Client;
let orders: number;

beforeAll(async () => {
  model = await ScriptedModel.start();
  atrium = await Atrium.start({
    ...model.env('internal'),
    LLM_INTERNAL_API_KEY: KEY,
    LLM_INTERNAL_CONTEXT_TOKENS: String(WINDOW),
    QUERY_TIMEOUT_S: '6',
    QUERY_MEMORY_MB: '400',
  });
  user = await atrium.admin();
  orders = (await user.upload('orders.csv', ORDERS_CSV)).id;
});
afterAll(() => Promise.all([atrium.stop(), model.stop()]));

function analyse(replies: Reply[], message = 'What is the total?', rest: object = {}) {
  model.script(...replies);
  return user.ask(message, { file_ids: [orders], ...rest });
}

const sent = (call: number): { role: string; content: string }[] => model.requests.at(call)!.body.messages;
const lastSaid = (call: number) => sent(call).at(-1)!.content;
const tokensSent = (call: number) =>
  countTokens(
    sent(call)
      .map(({ content }) => content)
      .join(''),
  );

const fails =
  (status: number, error: object): Reply =>
  (_, response) => {
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
  };

test('the model thinks, queries and reports, and all of it is stored', async () => {
  const analysis = await analyse([
    '<think>Perhaps 777.</think>ACTION: THINK\nAdd them up.',
    `${code(TOTAL_SQL)}\nOBSERVATION: 777\n${done('It is 777.')}`,
    done('The total is **2,000.00**, over 4 rows.'),
  ]);

  expect(analysis).toMatchObject({
    status: 'done',
    reply: 'The total is **2,000.00**, over 4 rows.',
    answered: true,
    mode: 'model',
    charts: [],
    results: [
      { id: 'r1', language: 'sql', code: TOTAL_SQL, columns: ['total'], rows: [['2000.00']], row_count: 1 },
      { id: 'r2', rows: [[4]] },
    ],
    figures: [
      { text: '2,000.00', offset: 15, verified: true, result: 'r1', row: 0, column: 'total' },
      { text: '4', verified: true, result: 'r2' },
    ],
  });
  expect(lastSaid(2)).toBe('OBSERVATION:\nResult r1, 1 row:\ntotal\n2000.00');
  expect(JSON.stringify(sent(2))).not.toContain('777');

  const [question, answer] = await user.ok('GET', `/api/sessions/${analysis.session_id}/messages`);
  expect(question).toMatchObject({ role: 'user', content: 'What is the total?' });
  expect(answer).toMatchObject({
    content: analysis.reply,
    metadata: {
      agent_turns: 3,
      agent_steps: [{ action: 'THINK' }, { action: 'CODE', turn: 2, code: TOTAL_SQL }, { action: 'DONE' }],
      figures: analysis.figures,
      results: analysis.results,
    },
  });
});

describe('a model that invents a number', () => {
  const invented = done('The total is 2,000 and the margin is 37.5%.');

  test('gets one turn to repair it', async () => {
    const analysis = await analyse([code(TOTAL_SQL), invented, done('The total is 2,000.')]);
    expect(lastSaid(2)).toContain('in no computed result: 37.5%.');
    expect(analysis).toMatchObject({ reply: 'The total is 2,000.', figures: [{ verified: true }] });
  });

  test('has it marked if it stays', async () => {
    const { reply, figures } = await analyse([code(TOTAL_SQL), invented]);
    expect(model.requests).toHaveLength(3);
    expect(reply).toMatch(/^The total is 2,000 and the margin is 37\.5% \(⚠ unverified\)\.\n\n> ⚠/);
    expect(figures).toMatchObject([
      { verified: true },
      { text: '37.5%', offset: reply.indexOf('37.5'), verified: false },
    ]);
  });

  test('has it marked if the repair runs out of turns', async () => {
    const { reply, figures } = await analyse([invented, code(TOTAL_SQL)]);
    expect(reply).toMatch(/^The total is 2,000 and the margin is 37\.5% \(⚠ unverified\)[^]*incomplete/);
    expect(figures.map(({ verified }: any) => verified)).toEqual([true, false]);
  });

  test('cannot launder it through a query', async () => {
    const { figures } = await analyse([
      invented,
      code('SELECT sum(amount), 37.5 AS margin FROM df'),
      invented,
    ]);
    expect(figures.map(({ verified }: any) => verified)).toEqual([true, false]);
  });

  test('cannot rest it on a row that it was not shown', async () => {
    const sql = 'SELECT amount + i FROM df, range(900) t(i) WHERE region = $$West$$ ORDER BY 1';
    const { figures, results, agent_steps } = await analyse([code(sql), done('From 99 to 998.')]);

    expect(results[0].rows.at(-1)).toEqual(['998.00']);
    expect(figures.map(({ verified }: any) => verified)).toEqual([true, false]);
    expect(agent_steps[0].observation.length).toBeLessThanOrEqual(4000);
    expect(agent_steps[0].observation).toMatch(/\[Cut: only the first \d+ of 900 rows are shown\.\]$/);
  });

  test('cannot take it from an earlier answer', async () => {
    const { session_id } = await analyse([code(TOTAL_SQL), done('It is 2,000.')]);
    const { reply } = await analyse([done('合计是2,000元。')], '再说一遍合计', { session_id });
    expect(sent(0)[1]!.content).toContain('in Chinese');
    expect(reply).toContain('2,000（⚠ 未核实）');
  });
});

describe('a fault comes back to the model as an observation, and the analysis goes on', () => {
  const cutOff: Reply = (_, response) => {
    sendEvents(response, chunk({ content: 'ACTION: DONE\nIt is 12' }, 'length'), '[DONE]');
    response.end();
  };

  test.each<[string, Reply, RegExp]>([
    ['broken SQL', code('SELECT sum(amuont) FROM df'), /amuont[^]*amount/],
    ['a write', code('DELETE FROM df'), /Only one SELECT/],
    ['a table that was not chosen', code('FROM df_other'), /not available. The tables are: df_orders, df/],
    [
      'a query that never ends',
      code('SELECT sum(a.range * b.range) FROM range(9000000) a, range(9000000) b'),
      /time limit/,
    ],
    ['a query that exhausts memory', code('SELECT len(range(150000000))'), /more memory/],
    ['Python', '```python\nprint(df)\n```', /Python is not available/],
    ['no action', 'Let me look at the data.', /no usable action/],
    ['a reply that is cut off', cutOff, /cut off/],
  ])('%s', async (_, fault, cause) => {
    const analysis = await analyse([fault, `<CODE>${TOTAL_SQL}</CODE>`, 'It is 2,000.']);
    expect(lastSaid(1)).toMatch(cause);
    expect(analysis).toMatchObject({ answered: true, reply: 'It is 2,000.', figures: [{ verified: true }] });
  });
});

describe('a model that never stops', () => {
  test('gets eight turns, and the user gets what was found', async () => {
    const analysis = await analyse([code('SELECT sum(amount) AS total, 555 AS guess FROM df')]);

    expect(model.requests).toHaveLength(8);
    expect(lastSaid(7)).toContain('last reply');
    expect(analysis).toMatchObject({ answered: false, agent_turns: 8 });
    expect(analysis.reply).toMatch(/incomplete[^]*\| 2000\.00 \| 555 \(⚠ unverified\) \|/);
  });

  test('and never gets a query right has its last error named', async () => {
    expect((await analyse([code('SELECT nothing_here FROM df')])).reply).toMatch(
      /incomplete[^]*nothing\\_here/,
    );
  });
});

test('a model can say that the data lacks what was asked', async () => {
  expect(await analyse([done('UNANSWERED\nThere is no cost column.')])).toMatchObject({
    answered: false,
    reply: 'There is no cost column.',
  });
});

test('a report that quotes its query is not run again, and a refusal needs no reason', async () => {
  const quoting = `It is 2,000, from:\n\`\`\`sql\n${TOTAL_SQL}\n\`\`\``;
  expect(await analyse([code(TOTAL_SQL), quoting])).toMatchObject({ reply: quoting, agent_turns: 2 });
  expect(await analyse([done('UNANSWERED')])).toMatchObject({ answered: false, agent_turns: 1 });
});

test('a dead model is named as the cause, in the session too, and the next question works', async () => {
  model.script((_, response) => void response.destroy());
  const { id } = await user.ok('POST', '/api/sessions', {});
  const { status, body } = await user.call('POST', '/api/chat', {
    message: 'Total?',
    file_ids: [orders],
    session_id: id,
  });

  expect([status, body.error.code, model.requests.length]).toEqual([502, 'MODEL_UNREACHABLE', 4]);
  expect((await user.ok('GET', `/api/sessions/${id}/messages`))[1].metadata).toEqual(body);
  expect(await analyse([done('Fine.')], 'Again?', { session_id: id })).toMatchObject({ answered: true });
});

test.each([
  [{ message: ' \n' }, /message must not be empty/],
  [{}, /message/],
  [{ message: 'Total?', active_table: 'df_other' }, /no table df_other.*df_orders/],
])('the question %j is refused, and leaves no session', async (question, cause) => {
  const before = await user.ok('GET', '/api/sessions');
  const { status, body } = await user.call('POST', '/api/chat', { file_ids: [orders], ...question });
  expect([status, body.error.message]).toEqual([400, expect.stringMatching(cause)]);
  expect(await user.ok('GET', '/api/sessions')).toEqual(before);
});

describe('the prompt', () => {
  test('describes every chosen sheet, under names that do not clash', async () => {
    const book = (n: number) =>
      workbook({
        Sheet1: [
          ['k', 'n'],
          ['a', n],
          ['b', null],
        ],
        [`Only${n}`]: [['x'], [1]],
      });
    const file_ids = [
      (await user.upload('三月.xlsx', book(3))).id,
      (await user.upload('四月.xlsx', book(4))).id,
    ];
    const sql =
      'SELECT (SELECT sum(n) FROM df_三月_Sheet1), (SELECT sum(n) FROM df), (SELECT x FROM df_Only4)';
    const { results } = await analyse([code(sql), done('Fine.')], 'Compare', {
      file_ids,
      active_table: 'df_四月_Sheet1',
    });

    expect(results[0].rows).toEqual([[3, 4, 1]]);
    expect(sent(0)[0]!.content).toContain(
      [
        '## df_三月_Sheet1 (file "三月.xlsx", sheet "Sheet1"): 2 rows, 2 columns',
        '- "k": text, 2 non-null, 2 distinct, one of "a", "b"',
        '- "n": number, 1 non-null, 1 distinct, from 3 to 3',
        'First rows:\n"a", "3"\n"b", null',
      ].join('\n'),
    );
    expect(sent(0)[0]!.content).not.toMatch(/df_orders|large table/);
  });

  test('tells of merged cells, and warns of a large table', async () => {
    const merged = workbook(
      {
        Merged: [
          ['group', 'n'],
          ['a', 1],
          [null, 2],
        ],
      },
      'xlsx',
      ['A2:A3'],
    );
    const files = [
      await user.upload('merged.xlsx', merged),
      await user.upload('long.csv', `n\n${'1\n'.repeat(50_001)}`),
    ];
    await analyse([done('Fine.')], 'Look', { file_ids: files.map(({ id }) => id) });
    expect(sent(0)[0]!.content).toMatch(
      /Note: .*merged[^]*50001 rows, 1 columns\nWarning: this is a large table/i,
    );
  });

  test('stays within the window with 500 columns and long results, and keeps the column that is asked about', async () => {
    const names = Array.from({ length: 500 }, (_, index) => `月度经营指标_${index}_实际值`);
    const rows = Array.from({ length: 20 }, (_, row) =>
      names.map((_, column) => row * 1000.37 + column).join(','),
    );
    const { id } = await user.upload('wide.csv', [names.join(','), ...rows].join('\n'));
    await analyse([code('FROM df')], `${names[471]} 的合计`, { file_ids: [id] });

    expect(Math.max(...model.requests.map((_, call) => tokensSent(call)))).toBeLessThan(WINDOW * 0.75);
    expect(sent(-1)[0]!.content).toMatch(
      new RegExp(`- "${names[471]}": number[^]*more columns are not listed`),
    );
  });

  test('shrinks when the real window is smaller than the configured one', async () => {
    const names = Array.from({ length: 200 }, (_, index) => `column_${index}`);
    const { id } = await user.upload(
      'broad.csv',
      `${names.join(',')}\n${names.map((_, index) => index).join(',')}`,
    );
    const overflow = fails(400, { message: 'This exceeds the maximum context length.' });

    expect(await analyse([overflow, done('Fine.')], 'Look', { file_ids: [id] })).toMatchObject({
      reply: 'Fine.',
    });
    expect(tokensSent(1)).toBeLessThan(tokensSent(0) * 0.7);
  });

  test("holds the last six messages, with repeats merged and answers cut, and the session's files", async () => {
    const { session_id } = await analyse([done('Oldest answer')], 'Oldest question');
    for (const [question, answer] of [
      ['A?', 'a'],
      ['B?', 'stale'],
      ['B?', 'b'],
      ['C?', 'c'.repeat(900)],
      ['D?', 'd'],
    ]) {
      await analyse([done(answer!)], question, { session_id, file_ids: [] });
    }
    expect(sent(0)[0]!.content).toContain('df_orders');
    expect(sent(0)[1]!.content.split('\n\n')[0]!.split('\n').slice(1)).toEqual([
      'user: A?',
      'assistant: a',
      'user: B?',
      'assistant: b',
      'user: C?',
      `assistant: ${'c'.repeat(499)}…`,
    ]);
  });
});

test('model calls, code runs and chats are logged by day, without the key', async () => {
  const { task_id } = await analyse([code(TOTAL_SQL), done('It is 2,000.')], `Is ${KEY} the key?`);
  const text = (book: string) =>
    readdirSync(join(atrium.dataDir, book))
      .map((name) => readFileSync(join(atrium.dataDir, book, name), 'utf8'))
      .join('');
  const records = (book: string) =>
    text(book)
      .split('\n')
      .filter((line) => line.includes(task_id))
      .map((line) => JSON.parse(line));
  await until(() => text('chat_logs').includes(task_id) && text('chat_logs').endsWith('\n'));

  const duration_ms = expect.any(Number);
  expect(records('llm_logs')).toMatchObject([
    { reply: code(TOTAL_SQL), status: 'success' },
    { prompt_tokens: 100, duration_ms },
  ]);
  expect(records('code_logs')).toMatchObject([
    { code: TOTAL_SQL, output: { rows: [['2000.00']] }, success: true, duration_ms },
  ]);
  expect(records('chat_logs')).toMatchObject([
    { question: 'Is [redacted] the key?', reply: 'It is 2,000.', turns: 2, steps: [{}, {}] },
  ]);
  expect(text('llm_logs') + text('chat_logs') + atrium.output.stderr).not.toContain(KEY);
});
