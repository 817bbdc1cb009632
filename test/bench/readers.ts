import { readFileSync } from 'node:fs';
import { Atrium } from '../support/atrium.js';
import { code, done } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { type Cost, measure } from './measure.js';
import { inProject } from '../support/project.js';
import { type Facts, installPeers } from './scratch.js';

/** One way to get at a file's numbers. What `prepare` does is not timed. */
export interface Reader {
  name: string;
  prepare(path: string): Trial | Promise<Trial>;
  /** It takes part in every second round only. */
  isSlow?: boolean;
}

export interface Trial {
  run(): Promise<{ cost: Cost; facts?: Facts }>;
  stop?(): Promise<unknown>;
}

const cents = (amount: string) => Math.round(Number(amount) * 100);

export const inspect: Reader = {
  name: '`atrium inspect`',
  prepare: (path) => ({
    async run() {
      const args = [inProject('bin/atrium.js'), 'inspect', path, '--json'];
      const { cost, output } = await measure(process.execPath, args);
      const [{ rows, columns }] = JSON.parse(output).tables;
      return { cost, facts: { rows, cents: cents(columns.find(({ name }) => name === '金额').sum) } };
    },
  }),
};

function peer(name: string, key: string): Reader {
  return {
    name,
    prepare(path) {
      const python = installPeers();
      return {
        async run() {
          const { cost, output } = await measure(python, [inProject('test/bench/peers.py'), key, path]);
          return { cost, facts: JSON.parse(output) };
        },
      };
    },
  };
}

export const polars = peer('polars + fastexcel', 'polars');
export const openpyxl = { ...peer('pandas + openpyxl', 'openpyxl'), isSlow: true };
export const readCsv = peer('pandas.read_csv', 'read_csv');

/** The file is uploaded and asked about once, and each trial is one more question in that session. */
export const question: Reader = {
  name: 'A further question, through REST',
  async prepare(path) {
    const model = await ScriptedModel.start();
    const atrium = await Atrium.start(model.env('internal'));
    const stop = () => Promise.all([atrium.stop(), model.stop()]);
    process.on('exit', () => void stop());
    const user = await atrium.admin();
    const context = { file_ids: [(await user.upload('orders.xlsx', readFileSync(path))).id] };

    let asked = 0;
    const run = async () => {
      const column = ['地区', '已付款', '折扣'][asked++ % 3];
      const sql = `SELECT ${column}, count(*) AS orders, sum(金额) AS amount FROM df GROUP BY 1 ORDER BY 3 DESC`;
      model.script(code(sql), ({ body }) => {
        const [largest] = /\d{4,}\.\d\d/.exec(body.messages.at(-1).content)!;
        return done(`The largest group comes to ${largest}.`);
      });

      const start = performance.now();
      const answer = await user.ask(`How do the orders differ by ${column}, and what stands out?`, context);
      const wall = (performance.now() - start) / 1000;
      if (!answer.figures[0]?.verified) throw new Error(`The answer was not verified: ${answer.reply}`);
      Object.assign(context, { session_id: answer.session_id });

      const facts = { rows: 0, cents: 0 };
      for (const [, orders, amount] of answer.results[0].rows) {
        facts.rows += Number(orders);
        facts.cents += cents(amount);
      }
      return { cost: { wall }, facts };
    };
    await run();
    return { run, stop };
  },
};
