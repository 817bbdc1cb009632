import { cpSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium, runCommand } from '../support/atrium.js';
import { Client } from '../support/client.js';
import { type Outside, startOutside, whatIsSeen } from '../support/furnished.js';
import { tryReply } from '../support/requisitions.js';
import { freshStorage, scratchFolder } from '../support/storage.js';
import { storedFiles } from '../support/stored.js';
import { clockAt, keptPath, readKept, RELEASES } from './releases.js';

const HALF_AN_HOUR_MS = 1_800_000;

const WAYS_IN = {
  'its data folder': (release: string) => {
    const DATA_DIR = scratchFolder();
    cpSync(keptPath(release, 'data-dir'), DATA_DIR, { recursive: true });
    return Promise.resolve({ DATA_DIR, DATABASE_URL: '' });
  },
  'its backup': async (release: string) => {
    const storage = await freshStorage();
    expect(await runCommand(['restore', keptPath(release, 'backup.tar.gz')], storage)).toMatchObject({
      status: 0,
    });
    expect(storedFiles(storage.DATA_DIR!)).toEqual(storedFiles(keptPath(release, 'data-dir')));
    return storage;
  },
};

describe.each(RELEASES)('an upgrade from %s', (release) => {
  const kept = readKept(release, 'seen');

  describe.each(Object.entries(WAYS_IN))('by %s', (_, storageFrom) => {
    let outside: Outside;
    let atrium: Atrium;
    let user: Client;

    beforeAll(async () => {
      outside = await startOutside();
      atrium = await Atrium.start({
        ...outside.env,
        ...(await storageFrom(release)),
        ...clockAt(new Date(Date.parse(kept.madeAt) + HALF_AN_HOUR_MS).toISOString()),
        // A portal login is sealed for its portal's address. Nothing here asks the portal.
        BIP_BASE_URL: kept.portal,
      });
      user = await atrium.login(kept.username);
    }, 120_000);
    afterAll(() => Promise.all([atrium?.stop(), outside.stop()]));

    test('shows all that it showed, by password, cookie and token', async () => {
      const others = [{ cookie: kept.cookie }, { authorization: `Bearer ${kept.token}` }];
      for (const client of [user, ...others.map((headers) => new Client(atrium.url, headers))]) {
        expect(await whatIsSeen(client, Object.keys(kept.replies))).toMatchObject(kept.replies);
      }
    });

    test('keeps the portal login and the connected app', async () => {
      expect(await user.ok('GET', '/api/bip/session')).toMatchObject({ connected: true });
      expect(await user.ok('GET', '/api/connected-apps')).toMatchObject([{ name: 'Sample app' }]);
    });

    test('computes on the corrected file, and hands out no id again', async () => {
      const run = await user.ok('POST', `/api/saved-analyses/${kept.savedId}/run`, {
        file_ids: [kept.fileId],
      });
      expect(Number(run.results[0].rows[0][0])).toBe(35.5);
      const { id } = await user.ok('POST', '/api/memory', { content: 'New' });
      expect(id).toBeGreaterThan(kept.deletedMemoryId);
    });

    test("takes the open form's answer, unless its capability has a new version and says so", async () => {
      const { body } = await tryReply(user, kept.openForm);
      if (body.error?.code === 'TASK_OUTDATED') return expect(outside.ekuaibao.callsTo('create')).toEqual([]);
      expect(body).toMatchObject({ document: { title: '买纸', amount: '80.10' } });
      expect(String(outside.ekuaibao.company.attachments.at(-1)!.bytes)).toBe('A made-up quote');
    });
  });
});
