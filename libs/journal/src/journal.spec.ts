import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Settings } from '@app/config';
import { PurgeRegistry } from '@app/core';
import { expect, test } from '@jest/globals';
import { scratchFolder } from '../../../test/support/storage.js';
import { appendLine } from './append-line.js';
import { Journal } from './journal.js';
import { JournalPurge } from './journal.purge.js';

const daysAgo = (days: number) =>
  `${new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10)}.jsonl`;

test('a record is one line in the file of its day, without configured or pasted secrets', async () => {
  const DATA_DIR = scratchFolder();
  const journal = new Journal(new Settings({ DATA_DIR, ADMIN_PASSWORD: 'open "sesame"' }));
  journal.write('chat_logs', { steps: [{ text: `is open "sesame"\nor sk-${'a'.repeat(30)}` }] });
  await journal.onApplicationShutdown();

  const [name] = readdirSync(join(DATA_DIR, 'chat_logs'));
  const record = JSON.parse(readFileSync(join(DATA_DIR, 'chat_logs', name!), 'utf8'));
  expect(name).toBe(`${record.time.slice(0, 10)}.jsonl`);
  expect(record.steps).toEqual([{ text: 'is [redacted]\nor [redacted]' }]);
});

test('only logs past the retention are removed', async () => {
  const DATA_DIR = scratchFolder();
  const folder = join(DATA_DIR, 'llm_logs');
  mkdirSync(folder);
  for (const name of [daysAgo(9), daysAgo(5), '1-notes.txt']) writeFileSync(join(folder, name), '');

  await new JournalPurge(new PurgeRegistry(), new Settings({ DATA_DIR, LOG_RETENTION_DAYS: '7' })).run();

  expect(readdirSync(folder).sort()).toEqual(['1-notes.txt', daysAgo(5)]);
});

test('a line that was cut short does not spoil the next', async () => {
  const path = join(scratchFolder(), 'log.jsonl');
  writeFileSync(path, '{"n":1}\n{"n":');
  await appendLine(path, '{"n":3}');
  await appendLine(path, '{"n":4}');

  expect(readFileSync(path, 'utf8')).toBe('{"n":1}\n{"n":\n{"n":3}\n{"n":4}\n');
});
