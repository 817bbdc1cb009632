import { deepStrictEqual, ok } from 'node:assert';
import { appendFileSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Atrium } from '../support/atrium.js';
import { scratchFolder } from '../support/storage.js';
import type { Cost } from './measure.js';
import { type Outcome, typical } from './report.js';

const BUDGETS = [4096, 32_000];
const SHAPE = { packages: 25, folders: 20, files: 20 };
const TRIES = 5;
/** Between requests, so that one does not pay for the watcher's work after another. */
const PAUSE_MS = 300;

type Costs = Record<'first' | 'repeat' | 'delta', Cost[]>;

function source(name: string, functions: number, ending: string) {
  const inPython = (at: number) =>
    `def ${name}_${at}(rows, limit=${at}):\n    kept = [row for row in rows if row.amount > limit]\n    return sum(row.amount for row in kept)\n`;
  const inScript = (at: number) =>
    `export function ${name}_${at}(rows, limit = ${at}) {\n  const kept = rows.filter((row) => row.amount > limit);\n  return kept.reduce((sum, row) => sum + row.amount, 0);\n}\n`;
  return Array.from({ length: functions }, (_, at) => (ending === 'py' ? inPython : inScript)(at)).join('\n');
}

function writeTree(top: string, { packages, folders, files }: typeof SHAPE) {
  for (let at = 0; at < packages * folders; at++) {
    const folder = join(top, `package${Math.floor(at / folders)}`, `part${at % folders}`);
    mkdirSync(folder, { recursive: true });
    for (let file = 0; file < files; file++) {
      const [name, ending] = [`sum${files}x${at}x${file}`, ['ts', 'js', 'py'][file % 3]!];
      writeFileSync(join(folder, `${name}.${ending}`), source(name, 4 + ((at + file) % 17), ending));
    }
  }
}

/** A new server, warmed on a few other files. The tree is moved into its root just before the first request. */
async function runRound(tree: string, maxTokens: number, costs: Costs) {
  const root = scratchFolder();
  writeTree(join(root, 'warm'), { packages: 1, folders: 3, files: 10 });
  const atrium = await Atrium.start({ CONTEXT_ROOTS: root });
  const admin = await atrium.admin();
  const get = async (params: object, into: Cost[] = []) => {
    const message = { type: 'request', method: 'getContext', params: { contextTypes: ['code'], ...params } };
    const start = performance.now();
    const { result } = await admin.ok('POST', '/api/context', message);
    into.push({ wall: (performance.now() - start) / 1000 });
    deepStrictEqual(result.metadata.failedProviders, []);
    return result;
  };

  try {
    for (let at = 0; at < 20; at++)
      await get({ maxTokens: maxTokens + at, since: (await get({})).contextId });
    await setTimeout(PAUSE_MS);
    renameSync(tree, join(root, 'tree'));
    const edited = 'tree/package7/part3/sum20x143x0.ts';
    const params = { maxTokens, scope: { directories: ['tree'], files: [edited] } };
    const first = await get(params, costs.first);
    const shown = Object.keys(first.context.code.files).length;
    ok(shown + first.metadata.omittedCount >= 10_000);

    let since = first.contextId;
    for (let at = 0; at < TRIES; at++) {
      await setTimeout(PAUSE_MS);
      deepStrictEqual((await get(params, costs.repeat)).context, first.context);
    }
    for (let at = 0; at < TRIES; at++) {
      await setTimeout(PAUSE_MS);
      const line = `// edit ${performance.now()}\n`;
      appendFileSync(join(root, edited), line);
      const { contextId, delta } = await get({ ...params, since }, costs.delta);
      ok(JSON.stringify(delta.modified).includes(line.trim()));
      since = contextId;
    }
  } finally {
    await atrium.stop();
    rmSync(root, { recursive: true });
  }
}

export async function contextOutcomes(rounds: number): Promise<Outcome[]> {
  const runs = BUDGETS.map((maxTokens) => ({
    maxTokens,
    costs: { first: [], repeat: [], delta: [] },
  }));
  for (let round = 1; round <= rounds; round++) {
    for (const { maxTokens, costs } of runs) {
      const tree = scratchFolder();
      writeTree(tree, SHAPE);
      await runRound(tree, maxTokens, costs);
      console.error(`Round ${round} of ${rounds}: context of ${maxTokens} tokens`);
    }
  }
  return runs.flatMap(({ maxTokens, costs }) => {
    const ms = (kind: keyof Costs) => typical(costs[kind]).wall * 1000;
    const title = `Context of ${maxTokens.toLocaleString('en')} tokens`;
    return [
      { title: `${title}: the first request`, reached: ms('first'), unit: ' ms' },
      ...(['repeat', 'delta'] as const).flatMap((kind) => [
        { title: `${title}: a ${kind}`, reached: ms(kind), unit: ' ms' },
        {
          title: `${title}: a ${kind}, times faster`,
          reached: ms('first') / ms(kind),
          unit: 'x',
          atLeast: 10,
        },
      ]),
    ];
  });
}
