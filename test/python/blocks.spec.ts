import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import type { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { code, done, ORDERS_CSV, silence, TOTAL_SQL, until, workbook } from '../support/fixtures.js';
import { type Reply, ScriptedModel } from '../support/scripted-model.js';
import { inEachSandbox, python, startWithPython } from './analyst.js';

inEachSandbox((sandbox) => {
  let atrium: Atrium;
  let model: ScriptedModel;
  let user: Client;
  let orders: number;

  beforeAll(async () => {
    model = await ScriptedModel.start();
    atrium = await startWithPython(model, {
      ...sandbox(),
      SANDBOX_TIMEOUT_S: '8',
      SANDBOX_CONCURRENCY: '1',
      LLM_INTERNAL_API_KEY: 'made-up-key',
    });
    user = await atrium.newUser();
    orders = (await user.upload('orders.csv', ORDERS_CSV)).id;
  });
  afterAll(async () => {
    await atrium?.stop();
    await model.stop();
  });

  function analyse(replies: Reply[], file = orders) {
    model.script(...replies);
    return user.ask('Look into this', { file_ids: [file] });
  }
  const observations = (analysis: any) => analysis.agent_steps.map((step: any) => step.observation);
  const verdicts = (analysis: any) =>
    Object.fromEntries(analysis.figures.map(({ text, verified }: any) => [text, verified]));

  function logged(taskId: string) {
    const folder = join(atrium.dataDir, 'code_logs');
    return readdirSync(folder)
      .flatMap((file) => readFileSync(join(folder, file), 'utf8').split('\n').slice(0, -1))
      .map((line) => JSON.parse(line))
      .filter(({ request_id }) => request_id === taskId);
  }

  test('printed tables and numbers become results that a report can rest on', async () => {
    const analysis = await analyse([
      python('totals = df.groupby("region")["amount"].sum()\nprint("By region:")\nprint(totals)'),
      python('print(f"Mean: {df_orders.amount.mean():,.2f}")\ntotals.sort_values().reset_index().head(2)'),
      done('East has 1,500.30. The mean order is 500.00.'),
    ]);
    expect(model.requests[0]!.body.messages[0].content).toContain('```python');
    expect(analysis.results).toMatchObject([
      {
        language: 'python',
        columns: ['region', 'amount'],
        rows: [
          ['East', 1500.3],
          ['North', 400.7],
          ['West', 99],
        ],
      },
      {
        rows: [
          ['West', 99],
          ['North', 400.7],
        ],
      },
      { rows: [['Mean: 500.00']] },
    ]);
    expect(verdicts(analysis)).toEqual({ '1,500.30': true, '500.00': true });
    await until(() => logged(analysis.task_id).length === 2);
    expect(logged(analysis.task_id)[0]).toMatchObject({ language: 'python', success: true });
  });

  test('a printed number is held to the words that were printed before it', async () => {
    const block = python('print(f"Lowest: {df.amount.min()}")\nprint(f"Highest: {df.amount.max()}")');
    const { figures } = await analyse([block, done('The lowest is 99. The highest is 99.')]);
    expect(figures).toMatchObject([{ verified: true }, { verified: false, belongs_to: 'Lowest' }]);
  });

  test('what is typed is no evidence, however it is printed, and what is computed beside it is', async () => {
    const analysis = await analyse([
      python('x = 4321\nrate = 1117\ndf["fee"] = 5432'),
      python(`print(7654)
print(f"{x:,}")
print(len(df), rate * 3)
print(pd.DataFrame({"a": [6543]}).to_string())
print(df.fee.max())
print(sum([9000, 111]))
print("Total 8,765 of", round(df.amount.max(), 2))
large = 0
for amount in df.amount:
    if amount > 100:
        large += 1
print("Large:", large, (df.amount > 350).sum())`),
      done('7,654; 4,321; 3,351; 6,543; 5,432; 9,111; 8,765; 1,200.10.'),
    ]);
    const verified = Object.entries(verdicts(analysis)).filter(([, isVerified]) => isVerified);
    expect(analysis.figures).toHaveLength(8);
    expect(verified).toEqual([['1,200.10', true]]);
    expect(analysis.results.at(-1).rows).toContainEqual(['Large: 3 2']);
  });

  test.each([
    ['a table', 'totals'],
    ['lines of text', 'for region, total in totals.items():\n    print(f"{region}: {total:,.2f}")'],
  ])("one region's number given for another is caught in %s", async (_, printing) => {
    const analysis = await analyse([
      python(`totals = df.groupby("region").amount.sum()\n${printing}`),
      done('West has 1,500.30. North has 400.70.'),
    ]);
    expect(observations(analysis)[1]).toContain('1,500.30 is the value for East in r1');
    expect(verdicts(analysis)).toEqual({ '1,500.30': false, '400.70': true });
  });

  test('a table made of several parts holds the rows of each', async () => {
    const { id } = await user.upload('plan.csv', '部门,1月,2月,3月\n研发,10,20.5,30\n市场,1,2,3\n');
    const analysis = await analyse([python('df_plan_long'), code('FROM df_plan_long'), done('Shown.')], id);
    const [byPython, bySql] = analysis.results.map(({ rows }: any) =>
      rows.map((row: any[]) => [...row.slice(0, -1), Number(row.at(-1))].join()).sort(),
    );
    expect(byPython).toHaveLength(6);
    expect(byPython).toEqual(bySql);
  });

  test('every sheet is a DataFrame of plain pandas types, and amounts keep their unit', async () => {
    const book = workbook({
      销售: [
        ['日期', '金额(万元)', '编号'],
        ['2025-03-01', 0.35, '007'],
        ['2025-04-01', 12.5, '008'],
        ['2025-04-02', null, '009'],
      ],
      预算: [
        ['部门', '预算'],
        ['研发', 30],
        ['市场', 45],
      ],
    });
    const { id } = await user.upload('账.xlsx', book);
    const analysis = await analyse(
      [
        python(
          'print(df_销售.日期.dt.month.tolist(), (df["金额(万元)"] == 0.35).sum(), df.编号[0], df_预算.预算.sum())',
        ),
        python('df["倍"] = df["金额(万元)"] * 2\nprint(df["金额(万元)"].sum())\ndf'),
        done('合计 12.85 万元，不是 12.85 元。'),
      ],
      id,
    );
    expect(observations(analysis)[0]).toBe('[3, 4, 4] 1 007 75');
    expect(analysis.results[1].rows.at(-1)).toEqual(['2025-04-02', null, '009', null]);
    expect(analysis.figures.map(({ verified }: any) => verified)).toEqual([true, false]);
  });

  test('a long result is cut for the model, proves no row that it never saw, and downloads up to its cap', async () => {
    const analysis = await analyse([
      python(
        'long = pd.DataFrame({"n": np.arange(120_000) + df.amount.min()})\nprint(long, long.head(3000))',
      ),
      done('It has 105 and 1,050.'),
    ]);
    expect(observations(analysis)[0].length).toBeLessThanOrEqual(4000);
    expect(analysis.results[0]).toMatchObject({
      row_count: 120_000,
      warnings: [expect.stringContaining('100000')],
    });
    expect(analysis.results[0].rows).toHaveLength(1000);
    expect(verdicts(analysis)).toEqual({ '105': true, '1,050': false });

    const download = (id: string) =>
      user.call('GET', `/api/task/${analysis.task_id}/results/${id}?format=csv`);
    expect((await download('r1')).body.error.code).toBe('RESULT_TOO_LARGE');
    expect((await download('r2')).body).toMatch(/^3098\r?$/m);
  });

  test('figures are kept whether shown, saved or left open, up to a limit', async () => {
    const analysis = await analyse([
      python(
        'df.plot(title="Shown")\nplt.show()\ndf.plot(title="Saved")\nplt.savefig("a.png")\nplt.close()\ndf.plot(title="Open")',
      ),
      python('for _ in range(4):\n    plt.subplots(figsize=(200, 1))'),
      done('See the figures.'),
    ]);
    expect(analysis.charts.map(({ title }: any) => title)).toEqual([
      'Shown',
      'Saved',
      'Open',
      'Figure',
      'Figure',
      'Figure',
    ]);
    expect(observations(analysis).slice(0, 2)).toEqual([
      '[Figures shown with the report: 3.]',
      expect.stringContaining('over the limit: 1'),
    ]);
    const width = Buffer.from(analysis.charts[5].image.split(',')[1], 'base64').readUInt32BE(16);
    expect(width).toBeLessThanOrEqual(1600);
  });

  test("a block sees no other task's variables or tables, no file of the server and no setting", async () => {
    await analyse([python('secret = 1'), done('Set.')]);
    await user.upload('other.csv', ORDERS_CSV);
    const analysis = await analyse([
      python(`import os
print([name for name in globals() if name.startswith(("df", "secret"))])
print(os.path.exists(${JSON.stringify(atrium.dataDir)}), "made-up-key" in str(os.environ))`),
      done('Looked.'),
    ]);
    expect(observations(analysis)[0]).toBe("['df_orders', 'df']\nFalse False");
  });

  test('a block has files and threads of its own', async () => {
    const analysis = await analyse([
      python('import tempfile\ndf.to_csv("a.csv")\ndf.to_parquet(tempfile.gettempdir() + "/a.parquet")'),
      python(
        'from concurrent.futures import ThreadPoolExecutor\nprint(list(ThreadPoolExecutor(2).map(lambda read: len(read()), [lambda: pd.read_csv("a.csv"), lambda: pd.read_parquet("a.parquet")])))',
      ),
      done('Looked.'),
    ]);
    expect(observations(analysis)[1]).toBe('[4, 4]');
  });

  test('seeded samples and the order of a set repeat, and an unseeded generator does not', async () => {
    const draw = async () => {
      const block = python(
        'import random\nprint(random.random(), np.random.rand(), *set("abcdefgh"))\nprint(np.random.default_rng().random())',
      );
      const [seeded, unseeded] = observations(await analyse([block, done('Drawn.')]))[0].split('\n');
      return { seeded, unseeded };
    };
    const [first, second] = [await draw(), await draw()];
    expect(second.seeded).toBe(first.seeded);
    expect(second.unseeded).not.toBe(first.unseeded);
  });

  describe('bad code gives an observation, and the analysis goes on with its earlier variables', () => {
    test.each([
      ['an exception', 'df["price"]', /KeyError: 'price'\nline 2: df\["price"\]/],
      ['wrong syntax', 'print(', /SyntaxError/],
      ['a wait for input', 'input()', /EOFError/],
      ['a loop', 'while True: pass', /time limit of 8 seconds/],
      ['too much memory', 'np.ones(2**30)', /more memory/],
      ['printing without end', 'while True: print("again " * 20)', /printed too much/],
      [
        'too large a file',
        'open("big", "wb").write(bytes(2**27))',
        /File too large|No space left|limit of 64 MB/,
      ],
      [
        'too many files',
        'for n in range(9): open(str(n), "wb").write(bytes(2**23))',
        /limit of 64 MB|No space left/,
      ],
      ['an exit', 'import os; os._exit(0)', /process ended/],
      ['another process', 'import os; os.fork()', /PermissionError/],
    ])('%s', async (_, fault, cause) => {
      const analysis = await analyse([
        python('total = df.amount.sum()'),
        python(`total = 0\n${fault}`),
        python('print(total)'),
        done('It is 2,000.'),
      ]);
      expect(analysis.agent_steps[1]).toMatchObject({
        failed: true,
        observation: expect.stringMatching(cause),
      });
      expect(analysis.agent_steps[2]).not.toHaveProperty('failed');
      expect(verdicts(analysis)).toEqual({ '2,000': true });
    });
  });

  test('cancelling stops the block and frees its place', async () => {
    model.script(python('x = 1'), python('while True: pass'));
    const { task_id } = await user.ok('POST', '/api/chat/stream', { message: 'Go', file_ids: [orders] });
    await until(async () => (await user.ok('GET', `/api/task/${task_id}/status`)).event_count >= 4);
    await user.ok('POST', `/api/task/${task_id}/cancel`);
    await until(() => logged(task_id).some(({ output }) => output === 'Cancelled.'));
    expect(observations(await analyse([python('print(len(df))'), done('Done.')]))[0]).toBe('4');
  });

  test('an analysis that finds no place turns to SQL, and one that outlives a restart keeps its variables', async () => {
    model.script(python('total = df.amount.sum()'), silence);
    const { task_id } = await user.ok('POST', '/api/chat/stream', { message: 'Go', file_ids: [orders] });
    await until(() => model.requests.length === 2);

    const other = await analyse([python('print(1)'), code(TOTAL_SQL), done('It is 2,000.')]);
    expect(observations(other)[0]).toMatch(/busy/);
    expect(other.answered).toBe(true);

    model.script(python('print(total)'), done('It is 2,000.'));
    await atrium.restart();
    expect((await user.events(task_id)).at(-1)).toMatchObject({
      type: 'done',
      figures: [{ verified: true }],
    });
  });
});
