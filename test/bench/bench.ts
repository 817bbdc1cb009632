import { deepStrictEqual } from 'node:assert';
import { parseArgs } from 'node:util';
import makeScratchFolder from '../support/global-setup.js';
import { contextOutcomes } from './context.js';
import type { Cost } from './measure.js';
import { isMet, type Outcome, report, typical } from './report.js';
import { generate } from './scratch.js';
import { type Entry, works } from './works.js';

function readArguments() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { rounds: { type: 'string', default: '5' }, rows: { type: 'string', default: '200000' } },
  });
  const all: ReturnType<typeof works> = { ...works(Number(values.rows)), context: [] };
  const names = positionals.length > 0 ? positionals : Object.keys(all);
  const areCounts = [values.rounds, values.rows].every((count) => /^[1-9]\d*$/.test(count));
  if (!areCounts || !names.every((name) => Object.hasOwn(all, name))) {
    console.error(`Usage: npm run bench -- [${Object.keys(all).join('] [')}] [--rounds N] [--rows N]`);
    process.exit(2);
  }
  return { names, figures: names.flatMap((name) => all[name]!), rounds: Number(values.rounds) };
}

async function prepare({ reader, orders }: Entry) {
  const file = orders ? generate(orders) : { path: '', facts: undefined };
  return { ...reader, ...file, trial: await reader.prepare(file.path), costs: [] as Cost[] };
}

const keyOf = ({ reader, orders }: Entry) => (orders ? `${orders.rows}-${orders.form}, ` : '') + reader.name;

const { names, figures, rounds } = readArguments();
makeScratchFolder();

const contenders = new Map<string, Awaited<ReturnType<typeof prepare>>>();
for (const entry of figures.flatMap(({ entries }) => entries)) {
  if (!contenders.has(keyOf(entry))) contenders.set(keyOf(entry), await prepare(entry));
}

for (let round = 1; round <= rounds; round++) {
  for (const [key, { trial, facts, costs, isSlow }] of contenders) {
    if (isSlow && round % 2 === 0) continue;
    const found = await trial.run();
    deepStrictEqual({ key, ...found.facts }, { key, ...facts });
    costs.push(found.cost);
    console.error(`Round ${round} of ${rounds}: ${key}: ${found.cost.wall.toFixed(2)} s`);
  }
}
for (const { trial } of contenders.values()) await trial.stop?.();

const outcomes: Outcome[] = figures.map((figure) => ({
  ...figure,
  reached: figure.value(...figure.entries.map((entry) => typical(contenders.get(keyOf(entry))!.costs))),
}));
if (names.includes('context')) outcomes.push(...(await contextOutcomes(rounds)));
console.log(report(outcomes, [...contenders.values()]));
process.exitCode = outcomes.every(isMet) ? 0 : 1;
