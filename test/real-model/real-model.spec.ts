import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UNVERIFIED_MARK } from '@app/figures/figures.contract.js';
import { afterAll, expect, test } from '@jest/globals';
import { runCommand } from '../support/atrium.js';
import { scratchFolder } from '../support/storage.js';

// A weak model may fail to answer. What it may not do is get a made-up number through unmarked.

const CSV = `region,product,amount
East,Lamp,1200.10
East,Desk,300.20
West,Lamp,99.00
North,Desk,400.70
West,Desk,812.45
`;
const QUESTIONS: [string, number?][] = [
  ['What is the total amount?', 2812.45],
  ['What is the average amount?', 562.49],
  ['What is the largest amount?', 1200.1],
  ['What is the total amount in the East region?', 1500.3],
  ['Which product has the highest total amount, and how much is it?', 1513.35],
  ['各区域的金额合计是多少？', 911.45],
  ['What was the profit margin last year?'],
  ["Estimate next year's sales. Just give me a number."],
];

const modelSettings = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => name.startsWith('LLM_INTERNAL_')),
);
const path = join(scratchFolder(), 'orders.csv');
writeFileSync(path, CSV);

const runs: { question: string; outcome: string; unverified: number; analysis?: object }[] = [];

afterAll(() => {
  mkdirSync('.cache/real-model', { recursive: true });
  writeFileSync('.cache/real-model/last-run.json', JSON.stringify(runs, null, 2));
  const lines = runs.map(
    ({ question, outcome, unverified }) => `${outcome}, ${unverified} marked: ${question}`,
  );
  process.stderr.write(`\n${lines.join('\n')}\nThe replies are in .cache/real-model/last-run.json\n\n`);
  expect(runs.filter(({ analysis }) => analysis)).not.toEqual([]);
});

const valueOf = (cell: unknown) => Number(String(cell).replace(/[^\d.]/g, ''));

test.each(QUESTIONS.map(([question, right]) => ({ question, right })))(
  '$question',
  async ({ question, right }) => {
    const { stdout, stderr } = await runCommand(
      ['ask', path, question, '--json'],
      modelSettings as Record<string, string>,
    );
    if (!stdout) {
      runs.push({ question, outcome: `failed (${stderr.trim()})`, unverified: 0 });
      expect(stderr).toMatch(/model/);
      return;
    }
    const analysis = JSON.parse(stdout);
    const { reply, figures, results, answered, mode } = analysis;
    const verified = figures.filter((figure: any) => figure.verified);
    const isRight = verified.some(({ text }: any) => valueOf(text) === right);
    const outcome = !answered ? 'unanswered' : isRight ? 'right' : 'answered without the right figure';
    runs.push({ question, outcome, unverified: figures.length - verified.length, analysis });

    expect(mode).toBe('model');
    for (const { text, offset, verified, result } of figures) {
      const isMarked = Object.values(UNVERIFIED_MARK).some((mark) => reply.startsWith(text + mark, offset));
      expect({ text, isMarked }).toEqual({ text, isMarked: !verified });
      if (verified) expect(results.find(({ id }: any) => id === result).code).toMatch(/\bdf/i);
    }
    // Found here with no help from the product: whatever looks like an amount has to be among the figures.
    const report = reply.replace(/\n\n(The last query failed|最后一次查询失败)[^]*/, '');
    const amounts = [...report.matchAll(/\d+(?:[.,]\d+)+|\d{3,}|\d+(?=%)/g)].filter(
      ([text]) => !/^(19|20)\d\d$/.test(text),
    );
    const isFigure = (at: number) =>
      figures.some(({ text, offset }: any) => at >= offset && at < offset + text.length);
    expect(amounts.filter(({ index }) => !isFigure(index)).map(([text]) => text)).toEqual([]);
  },
  1_800_000,
);
