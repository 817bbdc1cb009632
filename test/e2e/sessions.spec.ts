import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';

let atrium: Atrium;

beforeAll(async () => {
  atrium = await Atrium.start();
});
afterAll(() => atrium.stop());

async function userWithHistory() {
  const user = await atrium.newUser();
  const file = await user.upload('trips.csv', 'City,Fare\nAlder,10.50\n合肥,20.25\n');
  const total = await user.ask('What is the total Fare?', { file_ids: [file.id] });
  const byCity = await user.ask('total Fare by City', { file_ids: [file.id] });
  const found = (q: string) => user.ok('GET', `/api/sessions?${new URLSearchParams({ q }).toString()}`);
  const ids = async (q: string) => (await found(q)).map(({ id }: { id: number }) => id);
  return { user, found, ids, total: total.session_id, byCity: byCity.session_id };
}

test("a search finds one's own sessions by title and by what was said", async () => {
  await userWithHistory();
  const { user, found, ids, total, byCity } = await userWithHistory();
  const empty = await user.ok('POST', '/api/sessions', { title: 'Budget at 100%' });

  expect(await ids('FARE')).toEqual([byCity, total]);
  expect(await ids('city  total')).toEqual([byCity]);
  expect(await found('合肥')).toMatchObject([{ id: byCity, excerpt: expect.stringContaining('合肥 20.25') }]);
  expect(await ids('100% budget')).toEqual([empty.id]);
  for (const wildcard of ['F_re', 'F%e']) expect(await ids(wildcard)).toEqual([]);
  expect(await ids('')).toHaveLength(3);
  expect(await user.ok('GET', '/api/sessions?q=Fare&assistant=bip')).toEqual([]);

  await user.ok('DELETE', `/api/sessions/${byCity}`);
  expect(await ids('合肥')).toEqual([]);
});

test('a renamed session keeps its place, and its title when more is asked', async () => {
  const { user, ids, total, byCity } = await userWithHistory();
  expect(await user.ok('PUT', `/api/sessions/${total}`, { title: ' 差旅 ' })).toMatchObject({
    title: '差旅',
  });
  expect(await ids('')).toEqual([byCity, total]);
  await user.ask('What is the average Fare?', { session_id: total });
  expect(await ids('差旅')).toEqual([total]);

  for (const title of [' ', 'x'.repeat(201)])
    expect((await user.call('PUT', `/api/sessions/${total}`, { title })).status).toBe(400);
});
