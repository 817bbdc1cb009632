import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { type Quirks, SPARE_DATA, SpareNova } from '../support/spare-nova.js';

const civil = SPARE_DATA.students!.filter(({ department }) => department.id === 'k0');

let nova: SpareNova;
let atrium: Atrium;
let user: Client;

beforeAll(async () => {
  nova = await SpareNova.start();
  atrium = await Atrium.start({ BIP_BASE_URL: nova.url });
  user = await atrium.newUser();
});
afterAll(async () => {
  await atrium.stop();
  nova.stop();
});

async function connect(quirks: Quirks) {
  nova.quirks = quirks;
  await user.ok('DELETE', '/api/bip/session');
  await user.ok('POST', '/api/bip/session', { cookie: nova.cookie });
}

const tryAsk = (user_question: string) => user.call('POST', '/assistant/ask', { user_question });

/** Gives the roll number where it is asked for. */
async function rowsFor(question: string) {
  let { body: reply } = await tryAsk(question);
  if (reply.form) {
    const input = { form_id: reply.form.id, action: 'accept', values: { roll_no: 'R7' } };
    reply = await user.ok('POST', `/api/task/${reply.task_id}/input`, input);
  }
  expect(reply).toMatchObject({ answered: true, complete: true });
  return reply.results[0].rows;
}

describe.each<Quirks>([
  {},
  { page: 'missing', filters: 'missing', rows: 'attributes', paging: 'silent' },
  { page: 'no config', filters: 'empty', paging: 'no total' },
  { page: 'window.config' },
  { filters: 'ignored', ignoresSearch: true },
  { filters: 'case-sensitive', rows: 'attributes' },
  { filters: 'missing', hides: ['email', 'semester'] },
  { hides: ['department'] },
])('a portal with %j', (quirks) => {
  beforeAll(() => connect(quirks));

  test.each([
    ['how many students', 130],
    ['how many students in civil', civil.length],
    ['how many online events', 60],
    ['how many upcoming events', 40],
  ])('%s', async (question, count) => {
    expect(await rowsFor(question)).toEqual([[count]]);
  });

  test.each([
    ['students in civil', civil.map(({ id }) => id)],
    ['my achievements', ['k7', 'k22', 'k37']],
    ['faculties teaching me', ['Ines Sample']],
  ])('%s', async (question, wanted) => {
    expect((await rowsFor(question)).map(([first]) => first).sort()).toEqual(wanted.toSorted());
  });

  test('details by name', async () => {
    expect((await rowsFor('who is Mina Example')).flat()).toContain('pupil7@college.test');
  });

  test('a count of what a search finds', async () => {
    const query = { resource: 'students', search: 'pupil number', count_only: true };
    expect(await user.ok('POST', '/api/bip/query', query)).toMatchObject({ total: 129, complete: true });
  });
});

describe('relations with no ids', () => {
  test.each([undefined, 'missing'] as const)('are counted when the filters are %s', async (filters) => {
    await connect({ rows: 'titles', filters });
    expect(await rowsFor('how many students in civil')).toEqual([[civil.length]]);
  });

  test("give no zero for an ignored filter, and not everyone's achievements", async () => {
    await connect({ rows: 'titles', filters: 'ignored' });
    expect((await tryAsk('how many students in civil')).body.error.code).toBe('BIP_UNUSABLE_FIELD');
    expect((await tryAsk('my achievements')).body).toMatchObject({ answered: false });
  });
});

test('a list that has no total and does not turn its pages is incomplete', async () => {
  await connect({ paging: 'stuck' });
  expect((await tryAsk('how many students')).body).toMatchObject({
    complete: false,
    answer: expect.stringContaining('Only 20 records'),
  });
});

test('where the portal names no user, a wrong login is refused, and a pasted one may be anyone', async () => {
  await connect({ page: 'missing' });
  await rowsFor('my achievements');
  expect((await user.call('POST', '/api/bip/session', { cookie: 'bip_session=guest' })).status).toBe(409);
  expect((await tryAsk('my achievements')).body.answered).toBe(true);

  await user.ok('POST', '/api/bip/session', { cookie: nova.cookie });
  expect((await tryAsk('my achievements')).body.form.fields[0].name).toBe('roll_no');
});
