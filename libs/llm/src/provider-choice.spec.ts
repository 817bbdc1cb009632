import { Audit, AuditStore } from '@app/audit';
import { Settings } from '@app/config';
import { Database, StoredValues } from '@app/database';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import type { DataSource } from 'typeorm';
import { freshStorage } from '../../../test/support/storage.js';
import { AuditEntry } from '../../audit/src/audit.entity.js';
import { connectionOptions } from '../../database/src/connection.js';
import { openDatabase } from '../../database/src/open.js';
import { StoredValue } from '../../database/src/stored-value.entity.js';
import { ProviderChoice } from './provider-choice.js';

const INTERNAL = { LLM_INTERNAL_BASE_URL: 'http://inside.invalid/v1', LLM_INTERNAL_MODEL: 'small' };
const EXTERNAL = { LLM_EXTERNAL_BASE_URL: 'http://outside.invalid/v1', LLM_EXTERNAL_MODEL: 'large' };
const BOTH = { ...INTERNAL, ...EXTERNAL };

const analyst = { assistant: 'analyst', internalOnly: false } as const;
const bip = { assistant: 'bip', internalOnly: false } as const;

let source: DataSource;

beforeEach(async () => {
  const options = connectionOptions(new Settings(await freshStorage()));
  source = await openDatabase({ ...options, entities: [AuditEntry, StoredValue] });
});
afterEach(() => source.destroy());

/** As after a start with these settings, on the same database. */
function startWith(environment: Record<string, string>) {
  const database = new Database(source);
  const values = new StoredValues(database);
  const audit = new Audit(database, values, new AuditStore(database));
  return new ProviderChoice(new Settings(environment), database, values, audit);
}

test.each([
  [{}, null, null],
  [INTERNAL, 'internal', 'internal'],
  [EXTERNAL, 'external', 'external'],
  [BOTH, 'internal', 'internal'],
  [{ ...BOTH, LLM_PROVIDER: 'external' }, 'external', 'internal'],
  [{ ...EXTERNAL, LLM_PROVIDER: 'internal' }, null, null],
])('with %j the analyst starts on %s and BIP on %s', async (environment, forAnalyst, forBip) => {
  const choice = startWith(environment);
  expect([await choice.choose(analyst), await choice.choose(bip)]).toEqual([forAnalyst, forBip]);
});

test("an admin's changes add up, outlast a restart and beat LLM_PROVIDER", async () => {
  const choice = startWith(BOTH);
  await choice.change({ provider: 'external', pins: { bip: null } });
  await choice.change({ users_may_choose: true, pins: { analyst: 'internal' } });

  const restarted = startWith({ ...BOTH, LLM_PROVIDER: 'internal' });
  expect([await restarted.choose(analyst), await restarted.choose(bip)]).toEqual(['internal', 'external']);
  expect(await restarted.describe('zh')).toEqual({
    provider: 'external',
    label: '外部模型',
    model: 'large',
    available: [
      { provider: 'internal', label: '公司内部模型', model: 'small' },
      { provider: 'external', label: '外部模型', model: 'large' },
    ],
    pins: { analyst: 'internal', ekuaibao: 'internal', bip: null, context: 'internal' },
    users_may_choose: true,
  });
});

test('a user may ask for the other provider only where that is allowed and nothing is pinned', async () => {
  const choice = startWith(BOTH);
  const forbidden = { kind: 'forbidden' };
  expect(await choice.choose({ ...analyst, requested: 'internal' })).toBe('internal');
  await expect(choice.choose({ ...analyst, requested: 'external' })).rejects.toMatchObject(forbidden);

  await choice.change({ users_may_choose: true });
  expect(await choice.choose({ ...analyst, requested: 'external' })).toBe('external');
  await expect(choice.choose({ ...bip, requested: 'external' })).rejects.toMatchObject(forbidden);
});

test('internal-only work runs inside or by rules, whatever is pinned or asked for', async () => {
  await startWith(BOTH).change({ provider: 'external', pins: { analyst: 'external' } });
  const work = { ...analyst, requested: 'external', internalOnly: true } as const;
  expect([await startWith(BOTH).choose(work), await startWith(EXTERNAL).choose(work)]).toEqual([
    'internal',
    null,
  ]);
});

test('a provider that is not configured cannot be switched to, pinned or asked for', async () => {
  const choice = startWith(INTERNAL);
  const missing = { kind: 'not_configured', code: 'MODEL_NOT_CONFIGURED' };
  await choice.change({ users_may_choose: true });
  await expect(choice.change({ provider: 'external' })).rejects.toMatchObject(missing);
  await expect(choice.change({ pins: { analyst: 'external' } })).rejects.toMatchObject(missing);
  await expect(choice.choose({ ...analyst, requested: 'external' })).rejects.toMatchObject(missing);
  expect(await choice.choose(analyst)).toBe('internal');
});

test('when the chosen provider is taken away, rules answer and not the other one', async () => {
  await startWith(BOTH).change({ provider: 'internal' });
  const choice = startWith(EXTERNAL);
  expect(await choice.choose(analyst)).toBeNull();
  expect(await choice.describe('en')).toMatchObject({ label: 'Internal model', model: null });
});
