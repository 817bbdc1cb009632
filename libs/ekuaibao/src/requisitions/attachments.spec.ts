import { utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Settings } from '@app/config';
import { PurgeRegistry } from '@app/core';
import { FileFolders, type StorageLimit } from '@app/files';
import { beforeEach, expect, test } from '@jest/globals';
import { scratchFolder } from '../../../../test/support/storage.js';
import { Attachments } from './attachments.service.js';

const noLimit: Pick<StorageLimit, 'admit' | 'alsoCount'> = {
  admit: (_userId, _size, store) => store(),
  alsoCount: () => undefined,
};

let dataDir: string;
let purges: PurgeRegistry;
let attachments: Attachments;

beforeEach(async () => {
  dataDir = scratchFolder();
  purges = new PurgeRegistry();
  const settings = new Settings({ DATA_DIR: dataDir });
  const folders = new FileFolders(settings);
  await folders.onModuleInit();
  attachments = new Attachments(settings, purges, folders, noLimit as StorageLimit);
});

const add = (userId: number) => attachments.add(userId, 'quote.txt', Buffer.from('quote'));

async function addedDaysAgo(days: number) {
  const id = await add(1);
  const then = new Date(Date.now() - days * 86_400_000);
  await utimes(join(dataDir, 'attachments', '1', id), then, then);
  return id;
}

test('the purge removes what has not been used for 8 days, and passes over a stray file', async () => {
  const [old, recent, used] = await Promise.all([addedDaysAgo(9), addedDaysAgo(7), addedDaysAgo(9)]);
  await attachments.keep(1, [await attachments.describe(1, used)]);
  await writeFile(join(dataDir, 'attachments', '.DS_Store'), '');
  await purges.all()[0]!.run(0);

  await expect(attachments.contentOf(1, old)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  for (const id of [recent, used]) expect(String(await attachments.contentOf(1, id))).toBe('quote');
});

test('each user can have 100 waiting', async () => {
  const [first] = await Promise.all(Array.from({ length: 100 }, () => add(1)));
  await expect(add(1)).rejects.toMatchObject({ code: 'TOO_MANY_ATTACHMENTS' });
  await add(2);
  await attachments.remove(1, [await attachments.describe(1, first!)]);
  await add(1);
}, 60_000);
