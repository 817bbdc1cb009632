import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { VERSION } from '@app/core';
import { expect, test } from '@jest/globals';
import { python, startWithPython } from '../python/analyst.js';
import { type Atrium, runCommand } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { done } from '../support/fixtures.js';
import { furnish, type Outside, startOutside, whatIsSeen } from '../support/furnished.js';
import { scratchFolder } from '../support/storage.js';
import { runSql } from '../support/stored.js';
import { INTERFACES } from './interfaces.js';
import { clockAt, keptPath } from './releases.js';

// `npm run keep-release` runs this in Jest, which the helpers of the tests need.

/** Long past, so that a test which depends on today's date fails at once, and not in a week. */
const MADE_AT = '2026-01-05T02:00:00Z';

test(`keeps the interfaces and a data folder of ${VERSION}`, async () => {
  const draft = scratchFolder();
  const write = (name: string, value: unknown) =>
    writeFileSync(`${draft}/${name}.json`, `${JSON.stringify(value, null, 2)}\n`);

  const outside = await startOutside();
  const { PATH = '', SANDBOX_PYTHON = '' } = process.env;
  const storage = { DATA_DIR: `${draft}/data-dir`, DATABASE_URL: '' };
  let atrium: Atrium | undefined;
  try {
    const env = { ...outside.env, ...storage, ...clockAt(MADE_AT), PATH, SANDBOX_PYTHON };
    atrium = await startWithPython(outside.model, env);
    write('seen', await useAndLook(atrium, outside));
    for (const [name, one] of Object.entries(INTERFACES)) write(name, await one.take(atrium));
  } finally {
    await Promise.all([atrium?.stop(), outside.stop()]);
  }

  await runSql(storage, 'VACUUM');
  expect(await runCommand(['backup', `${draft}/backup.tar.gz`], storage)).toMatchObject({ status: 0 });
  rmSync(keptPath(VERSION), { recursive: true, force: true });
  mkdirSync(keptPath(VERSION));
  cpSync(draft, keptPath(VERSION), { recursive: true });
}, 600_000);

async function useAndLook(atrium: Atrium, outside: Outside) {
  const { user, paths, ...made } = await furnish(atrium, outside);
  paths.push(await usePython(user, made.fileId, outside));
  return {
    ...made,
    madeAt: MADE_AT,
    username: user.username,
    cookie: user.headers.cookie,
    portal: outside.env.BIP_BASE_URL,
    replies: await whatIsSeen(user, paths),
  };
}

/** Returns the path of a result that is long enough to be kept in a file. */
async function usePython(user: Client, fileId: number, { model }: Outside) {
  model.script(python('print(pd.DataFrame({"n": range(1001)}))'), done('Numbered.'));
  const { task_id, results } = await user.ask('Number some rows', { file_ids: [fileId] });
  expect(results).toMatchObject([{ language: 'python', row_count: 1001 }]);
  return `/api/task/${task_id}/results/r1?format=csv`;
}
