import { Settings } from '@app/config';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { DataSource } from 'typeorm';
import { connectionOptions } from '../../libs/database/src/connection.js';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';

const DAY_MS = 86_400_000;

let atrium: Atrium;

beforeAll(async () => {
  atrium = await Atrium.start();
});
afterAll(() => atrium.stop());

async function openForm(user: Client) {
  const { id } = await user.upload('fees.csv', 'City,Fee (USD),Fee (EUR)\nAlder,10,7\nBirch,20,16\n');
  return user.ask('total fee', { file_ids: [id] });
}

const reply = (user: Client, { task_id, form }: any, column: string) =>
  user.call('POST', `/api/task/${task_id}/input`, { form_id: form.id, action: 'accept', values: { column } });

const waitingFor = async (user: Client) =>
  (await user.ok('GET', '/api/forms')).map(({ task_id }: any) => task_id);

test('a form is listed for its owner alone, for 7 days or until it is answered', async () => {
  const user = await atrium.newUser();
  const before = Date.now();
  const [first, second] = [await openForm(user), await openForm(user)];

  const listed = await user.ok('GET', '/api/forms');
  expect(listed).toMatchObject([second, first].map(({ task_id, form }) => ({ task_id, form })));
  const openedAt = Date.parse(listed[0].expires_at) - 7 * DAY_MS;
  expect(openedAt).toBeGreaterThanOrEqual(before);
  expect(openedAt).toBeLessThanOrEqual(Date.now());

  const admin = await atrium.admin();
  expect(await waitingFor(admin)).toEqual([]);
  expect((await reply(admin, first, 'Fee (EUR)')).status).toBe(404);

  await reply(user, second, 'Fee (EUR)');
  expect(await waitingFor(user)).toEqual([first.task_id]);
});

test("a wrong value is named in the caller's language, and can be corrected", async () => {
  const user = (await atrium.newUser()).with({ 'accept-language': 'zh-CN' });
  const asked = await openForm(user);

  expect(await reply(user, asked, 'Fee')).toMatchObject({
    status: 400,
    body: { error: { message: 'column：可选值为 "Fee (USD)"、"Fee (EUR)"' } },
  });
  expect((await reply(user, asked, 'Fee (EUR)')).body.results[0].rows).toEqual([[23]]);
});

test('of different answers at once, the one that was taken decides the result', async () => {
  const user = await atrium.newUser();
  const asked = await openForm(user);
  const columns = ['Fee (USD)', 'Fee (EUR)', 'Fee (USD)', 'Fee (EUR)'];

  const replies = await Promise.all(columns.map((column) => reply(user, asked, column)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
  const taken = replies.findIndex(({ status }) => status === 200);
  expect(replies[taken]!.body.results[0].rows).toEqual([[columns[taken] === 'Fee (USD)' ? 30 : 23]]);
});

test('a form that expires counts as cancelled, and one that has not is still open after a restart', async () => {
  const user = await atrium.newUser();
  const [old, recent] = [await openForm(user), await openForm(user)];

  await atrium.stop('SIGKILL');
  const database = await new DataSource(connectionOptions(new Settings(atrium.env))).initialize();
  await database.query(
    `UPDATE tasks SET lease_until = lease_until - ${7 * DAY_MS + 1} WHERE id = '${old.task_id}'`,
  );
  await database.destroy();
  await atrium.restart();

  expect((await user.events(old.task_id)).slice(-3)).toMatchObject([
    { type: 'input_required' },
    { type: 'progress', text: 'The form expired with no answer.' },
    { type: 'done', answered: false },
  ]);
  expect((await reply(user, old, 'Fee (EUR)')).status).toBe(409);
  expect(await waitingFor(user)).toEqual([recent.task_id]);
  expect((await reply(user, recent, 'Fee (EUR)')).body).toMatchObject({ answered: true });
});
