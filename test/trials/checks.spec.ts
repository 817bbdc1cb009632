import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { scratchFolder } from '../support/storage.js';
import { type Account, audit, type Evidence } from './audit.js';
import { halfWrittenFiles, scratchFiles } from './data-folder.js';
import { judgeGrowth, type Sample } from './endurance.js';
import { type Finding, isShown } from './findings.js';
import { judgeLog, judgeReplies } from './openapi/openapi.js';
import { markOf } from './orders.js';

// A trial that passes says something only if each of its checks can fail.

const failing = (findings: Finding[]) =>
  findings.filter((one) => !isShown(one)).map(({ measure }) => measure);

function soundEvidence(): Evidence {
  const [mark, report] = [markOf(0), `Elm ${markOf(0)} paid the most: 12.50.`];
  const done = { type: 'done', mode: 'model', reply: report, figures: [{ verified: true }] };
  const steps = ['progress', 'step', 'observation', 'step'].map((type) => ({ type }));
  const events = [...steps, done].map((event, at) => ({ ...event, id: at + 1 }));
  const made = [{ id: 1, type: 'done' }];
  const messages = [
    { task_id: 'a', role: 'user', content: 'Who?' },
    { task_id: 'a', role: 'assistant', content: report },
  ];
  const account: Account = {
    mark,
    analyses: [{ id: 'a', sessionId: 1, question: 'Who?', seconds: 1, events }],
    requisitions: [{ id: 'r', title: 'Trip', events: made }],
    uploads: [{ id: 1, name: 'orders.csv', csv: '', report }],
    storedEvents: new Map(Object.entries(JSON.parse(JSON.stringify({ a: events, r: made })))),
    sessions: [{ id: 1, messages }],
    files: [{ id: 1, name: 'orders.csv', report }],
    memory: [],
    trespasses: new Map([['/api/files/2', 404]]),
  };
  return { accounts: [account], documentTitles: ['Trip'], mixedPrompts: [] };
}

const eventsOf = ({ analyses }: Account) => analyses[0]!.events;

test('sound evidence passes', () => {
  expect(failing(audit(soundEvidence()))).toEqual([]);
});

test.each<[string, string, (account: Account, evidence: Evidence) => unknown]>([
  ['no end', 'never ended', (account) => eventsOf(account).pop()],
  ['an error', 'failed', (account) => (eventsOf(account)[4]!.type = 'error')],
  ['a wrong answer', 'wrong', (account) => (eventsOf(account)[4]!.reply = 'Elm paid 1.')],
  ['an unchecked figure', 'unchecked', (account) => (eventsOf(account)[4]!.figures = [{ verified: false }])],
  ['a missing event', 'event missing', (account) => eventsOf(account).splice(1, 1)],
  ['a repeated event', 'event missing', (account) => eventsOf(account).splice(1, 0, eventsOf(account)[0]!)],
  ['events out of order', 'event missing', (account) => eventsOf(account).reverse()],
  ['an event that was not kept', 'event missing', ({ storedEvents }) => storedEvents.get('r')!.pop()],
  ['a lost session', 'Messages', ({ sessions }) => sessions.pop()],
  ['two answers', 'Messages', ({ sessions: [one] }) => one!.messages.push(one!.messages[1]!)],
  ['a question stored twice', 'Messages', ({ sessions }) => sessions.push({ ...sessions[0]!, id: 2 })],
  ['a lost upload', 'Uploads', ({ files }) => files.pop()],
  ['an upload stored twice', 'Uploads', ({ files }) => files.push({ ...files[0]!, id: 2 })],
  ['a misread upload', 'Uploads', ({ files }) => (files[0]!.report = 'Elm paid 1.')],
  ["another's word", 'Sightings', ({ memory }) => memory.push({ content: markOf(1) })],
  ["another's file", 'Sightings', ({ trespasses }) => trespasses.set('/api/files/2', 200)],
  ['a mixed prompt', 'Sightings', (_, { mixedPrompts }) => mixedPrompts.push('two users')],
  ['no document', 'Requisitions', (_, { documentTitles }) => documentTitles.pop()],
  ['two documents', 'Requisitions', (_, { documentTitles }) => documentTitles.push('Trip')],
])('the audit finds %s', (_, measure, spoil) => {
  const evidence = soundEvidence();
  spoil(evidence.accounts[0]!, evidence);
  expect(failing(audit(evidence))).toContainEqual(expect.stringContaining(measure));
});

test('files that are cut short or left behind are found', () => {
  const dataDir = scratchFolder();
  const write = (files: Record<string, string>) =>
    Object.entries(files).map(([name, content]) => {
      const path = join(dataDir, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      return path;
    });
  write({ 'users/a/original': 'a,b', 'users/a/t.parquet': 'PAR1..PAR1', 'users/a/grids.json': '[]' });
  const cut = write({ 'users/b/grids.json': '[', 'users/b/original': 'a,', 'users/b/t.parquet': 'PAR1..' });
  const left = write({ 'incoming/draft': '' });

  expect(halfWrittenFiles(dataDir, ['a,b']).sort()).toEqual(cut);
  expect(scratchFiles({ dataDir, temporaryFolder: scratchFolder() })).toEqual(left);
});

test.each<[keyof Sample, string[]]>([
  ['cpuSeconds', []],
  ['heapMb', ['Growth of the heap']],
  ['memoryMb', ['Growth of memory']],
  ['handles', ['Growth of handles']],
  ['scratchFiles', ['Most scratch files between two analyses']],
])('a steady rise of %s fails %j', (rising, measures) => {
  const flat = { cpuSeconds: 0, memoryMb: 300, heapMb: 80, handles: 50, scratchFiles: 0 };
  const samples = Array.from({ length: 100 }, (_, at) => ({ ...flat, [rising]: flat[rising] + at }));
  expect(failing(judgeGrowth(samples, false))).toEqual(measures);
});

test('generated requests fail on a 500, and when they do not get in', () => {
  const judged = (...statuses: number[]) =>
    failing(
      judgeReplies(
        ['GET /a'],
        statuses.map((status) => ({ route: 'GET /a', status })),
      ),
    );
  expect(judged(200, 400, 503)).toEqual([]);
  expect(judged(200, 500)).toEqual(['Replies with status 500']);
  expect(judged(401)).toEqual(['Routes that also answered 200']);
  expect(judged()).toContain('Routes called');
});

test('a log fails on an error, and when it cannot be read', () => {
  const [info, error] = ['{"level":30,"msg":"Done"}', '{"level":50,"msg":"Broken"}'];
  expect(failing(judgeLog(`${info}\n`))).toEqual([]);
  expect(failing(judgeLog(`${info}\n${error}\n`))).toEqual(['Errors in the log, those of tasks too']);
  expect(failing(judgeLog('ERROR Broken\n'))).toEqual(['Lines in the log']);
});
