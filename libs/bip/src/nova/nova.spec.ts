import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { inspect } from 'node:util';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { EXPIRIES, NovaSimulator, PROFILES, STUDENTS } from '../../../../test/support/college.js';
import { connectClient, loginWith, newNova } from '../../../../test/support/portal-login.js';
import type { Login } from './login.js';
import type { Condition, Query } from './portal.js';

const EVENTS = 'student-activity-masters';
const MAPPINGS = 'academic-course-faculty-mappings';
const where = (resource: string, ...conditions: Condition[]): Query => ({ resource, conditions });
const inDepartment = (id: number) => ({ field: 'department', is: [String(id)] });
const idsOf = (rows: { id: number | string }[]) => rows.map(({ id }) => Number(id)).sort((a, b) => a - b);

let simulator: NovaSimulator;
beforeAll(async () => {
  simulator = await NovaSimulator.start();
});
beforeEach(() => {
  simulator.profile = 4;
  simulator.reset();
  simulator.data[EVENTS].splice(0, simulator.data[EVENTS].length - 450);
});
afterAll(() => simulator.stop());

const novaWith = (env = {}) => newNova({ ...simulator.environment, ...env });

const loginOf = (studentId?: number) => loginWith(simulator.login(studentId));

async function connect(env = {}, signal?: AbortSignal) {
  const { login, newPortal } = await connectClient({ ...simulator.environment, ...env }, simulator.login());
  simulator.requests.length = 0;
  return { login, newPortal, portal: newPortal(signal) };
}

describe.each(PROFILES)('under Nova %i', (profile) => {
  beforeEach(() => void (simulator.profile = profile));

  test('learns the site, and the fields of a resource that no registry names', async () => {
    const { portal } = await connect();
    const site = await portal.site();
    expect(simulator.requests).toEqual([]);
    expect(site).toMatchObject({ majorVersion: profile, timeZone: 'Asia/Kolkata' });
    expect(site.user.email).toBe(profile === 3 ? null : simulator.student().email);
    const fields = await portal.fields('library-books');
    expect(Object.fromEntries(fields.map(({ name, type }) => [name, type]))).toMatchObject({
      name: 'text',
      genre: 'choice',
      copies: 'number',
      lendable: 'boolean',
      acquired_at: 'datetime',
    });
  });

  test('reads a large department whole, with its own query on every page', async () => {
    const { portal } = await connect();
    const scan = await portal.scan(where('students', inDepartment(1)));
    expect(idsOf(scan.rows)).toEqual(idsOf(simulator.data.students.filter((one) => one.department === 1)));
    expect(scan).toMatchObject({ read: 812, total: 812 });
    expect(scan.gap).toBeUndefined();
    const pages = simulator.requests.filter(({ query }) => query.perPage === '150');
    expect(pages.map(({ query }) => query.page).sort()).toEqual(['1', '2', '3', '4', '5', '6']);
    expect(new Set(simulator.requests.map(({ method }) => method))).toEqual(new Set(['GET']));
  });

  test('counts a department in two requests, and leaves to a scan what it cannot filter', async () => {
    const { portal } = await connect();
    expect(await portal.count(where('students', inDepartment(1)))).toBe(812);
    expect(simulator.requests.length).toBeLessThanOrEqual(2);
    expect(await portal.count(where('students', { field: 'semester', is: ['5'] }))).toBeNull();
  });

  test('does not believe an ignored filter because the newest rows match it', async () => {
    simulator.ignoresFilters = true;
    for (let n = 0; n < 200; n++) simulator.insert('students', { department: 7 });
    const { portal } = await connect();
    expect(await portal.count(where('students', inDepartment(7)))).toBeNull();
    expect((await portal.scan(where('students', inDepartment(7)))).rows).toHaveLength(273);
  });

  test('holds rows against labels, ids inside lists, and days in the time zone of the site', async () => {
    const { portal } = await connect();
    const found = async (query: Query) => idsOf((await portal.scan(query)).rows);
    expect(await found(where('students', inDepartment(7), { field: 'degree_level', is: ['ug'] }))).toEqual(
      idsOf(simulator.data.students.filter((one) => one.department === 7 && one.degree_level === 'ug')),
    );
    expect(await found(where(MAPPINGS, { field: 'student_department_id', is: ['1'] }))).toEqual(
      idsOf(simulator.data[MAPPINGS].filter((one) => one.student_department_id.map(Number).includes(1))),
    );

    const times = ['02-13T23:59:59', '02-14T00:00:00', '02-14T23:59:59', '02-15T00:00:00'];
    const ids = times.map((time) => simulator.insert(MAPPINGS, { created_at: `2041-${time}+05:30` }));
    const thatDay = { field: 'created_at', from: '2041-02-14', to: '2041-02-14' };
    expect(await found(where(MAPPINGS, thatDay))).toEqual(ids.slice(1, 3));
  });

  test.each([1, 2, 4, 5])('is exact when a row is inserted before page %i', async (page) => {
    const { portal } = await connect();
    simulator.before({ resource: EVENTS, page }, () => simulator.insert(EVENTS));
    const scan = await portal.scan(where(EVENTS));
    expect(idsOf(scan.rows)).toEqual(idsOf(simulator.data[EVENTS]));
    expect(scan).toMatchObject({ read: 451, total: 451 });
    expect(scan.gap).toBeUndefined();
  });

  test('refuses a condition on a field that nothing shows', async () => {
    const { portal } = await connect();
    const none = { field: 'status', is: ['Active'] };
    for (const query of [
      where('academic-feedbacks', { field: 'general_comments', contains: 'good' }),
      { ...where(EVENTS, none, { field: 'constructor', is: ['x'] }), search: 'nothing like it' },
    ]) {
      await expect(portal.scan(query)).rejects.toMatchObject({ code: 'BIP_UNUSABLE_FIELD' });
    }
  });
});

describe('filters', () => {
  test('count with several, once each is shown to work', async () => {
    const { portal } = await connect();
    const { batch } = simulator.student();
    const query = where('students', inDepartment(1), { field: 'batch', is: [String(batch)] });
    const expected = simulator.data.students.filter((one) => one.department === 1 && one.batch === batch);
    expect(expected.length).toBeGreaterThan(150);
    expect(await portal.count(query)).toBe(expected.length);
    expect(simulator.requests).toHaveLength(3);

    simulator.ignoresFilters = true;
    for (let n = 0; n < 200; n++) simulator.insert('students', { department: 1, batch });
    expect(await (await connect()).portal.count(query)).toBeNull();
  });

  test('that find no text are believed once a listed one is found in another case', async () => {
    const { portal } = await connect();
    expect(await portal.count(where('students', { field: 'roll_no', is: ['ZZ99'] }))).toBe(0);
    expect(simulator.requests).toHaveLength(3);
  });

  test('are asked for again when the survey is old', async () => {
    const survey = { at: Date.now() - 13 * 3_600_000, entries: { 'filters/students': [] } };
    expect(
      await novaWith()
        .portalFor({ ...loginOf(), survey })
        .filterableFields('students'),
    ).not.toEqual([]);
  });

  test('settle a field that lists leave out, unless they are ignored', async () => {
    const { portal, newPortal } = await connect();
    const query = where(EVENTS, { field: 'participation_rewards', from: 200 });
    const expected = simulator.data[EVENTS].filter((event) => event.participation_rewards >= 200);
    expect(expected).not.toEqual([]);
    expect(await portal.count(query)).toBe(expected.length);
    expect(idsOf((await portal.scan(query)).rows)).toEqual(idsOf(expected));

    simulator.ignoresFilters = true;
    await expect(newPortal().count(query)).rejects.toMatchObject({ code: 'BIP_UNUSABLE_FIELD' });
    await expect(newPortal().scan(query)).rejects.toMatchObject({ code: 'BIP_UNUSABLE_FIELD' });
  });

  test('find a text with curly quotes, also when it is typed with plain ones', async () => {
    const id = simulator.insert(EVENTS, { event_name: 'ROBO  WARS’41' });
    const { portal } = await connect();
    const named = (name: string) => where(EVENTS, { field: 'event_name', is: [name] });
    expect(await portal.count(named('ROBO  WARS’41'))).toBe(1);
    expect(await portal.count(named("robo wars'41"))).toBeNull();
    expect(idsOf((await portal.scan(named("robo wars'41"))).rows)).toEqual([id]);
  });

  test('refuse a bound that is no date', async () => {
    const { portal } = await connect();
    const query = where(EVENTS, { field: 'start_date', from: 'soon' });
    await expect(portal.scan(query)).rejects.toMatchObject({ code: 'BIP_UNUSABLE_BOUND' });
  });

  test('a search for a wildcard finds that sign alone', async () => {
    const id = simulator.insert(EVENTS, { event_name: 'GIVE 100% TODAY' });
    const { portal } = await connect();
    expect(idsOf((await portal.scan({ ...where(EVENTS), search: '0% t' })).rows)).toEqual([id]);
  });
});

describe('a scan', () => {
  test('is exact when one row goes, or one goes as another comes', async () => {
    const { newPortal } = await connect({ BIP_CONCURRENCY: '1' });
    const events = simulator.data[EVENTS];
    for (const change of [
      () => simulator.delete(EVENTS, events.at(-1)!.id),
      () => [simulator.delete(EVENTS, events[0]!.id), simulator.insert(EVENTS)],
    ]) {
      simulator.before({ resource: EVENTS, page: 3 }, change);
      const { rows, gap } = await newPortal().scan(where(EVENTS));
      expect({ ids: idsOf(rows), gap }).toEqual({ ids: idsOf(events), gap: undefined });
    }
  });

  test('says so when the list never holds still', async () => {
    const { portal } = await connect();
    simulator.before({ resource: EVENTS, times: Infinity }, () => simulator.insert(EVENTS));
    expect((await portal.scan(where(EVENTS))).gap).toBe('changed');
  });

  test('says how much it read when a page is lost, or the cap is reached', async () => {
    const capped = await (await connect({ BIP_MAX_ROWS: '130' })).portal.scan(where(EVENTS));
    expect(capped).toMatchObject({ gap: 'row_cap', read: 130, total: 450 });
    expect(simulator.requests).toHaveLength(2);

    simulator.losePage(EVENTS, 3);
    const scan = await (await connect()).portal.scan(where(EVENTS));
    expect(scan).toMatchObject({ gap: 'lost_page', read: 350, total: 450 });
  });

  test('gets over a dropped connection, a 500 and a 429, a few pages at once', async () => {
    const { portal } = await connect({ BIP_CONCURRENCY: '3' });
    simulator.retryAfterS = 0;
    simulator.fail('drop', { resource: EVENTS, page: 2 });
    simulator.fail('server-error', { resource: EVENTS, page: 3 });
    simulator.fail('too-many', { resource: EVENTS, page: 4, times: 2 });
    const { rows, gap } = await portal.scan(where(EVENTS));
    expect([rows.length, gap]).toEqual([450, undefined]);
    expect(simulator.mostAtOnce).toBeLessThanOrEqual(3);
  });

  test('takes the page sizes that a list names over those stored', async () => {
    const { portal } = await connect();
    simulator.pageSizes[EVENTS] = [10, 250];
    expect((await portal.scan(where(EVENTS))).rows).toHaveLength(450);
    expect(simulator.requests.map(({ query }) => query.perPage)).toEqual(['100', '250', '250']);
  });

  test('stops when its task is cancelled', async () => {
    const task = new AbortController();
    const { portal } = await connect({}, task.signal);
    simulator.before({ resource: EVENTS, page: 2 }, () => task.abort());
    await expect(portal.scan(where(EVENTS))).rejects.toMatchObject({ name: 'AbortError' });
  });
});

describe('the wire', () => {
  test.each(EXPIRIES)('asks to reconnect after %s, and keeps no cookie from it', async (expiry) => {
    const { portal, login } = await connect({ BIP_CONCURRENCY: '1' });
    simulator.before({ resource: EVENTS, page: 3 }, () => simulator.expire(expiry));
    const failure: unknown = await portal.scan(where(EVENTS)).catch((error: unknown) => error);
    expect(failure).toMatchObject({ kind: 'wrong_state', code: 'BIP_SESSION_REQUIRED' });
    expect(inspect(failure)).not.toContain('bip_session');
    expect(login.expire).toHaveBeenCalled();
    const pages = simulator.requests.filter(({ path }) => path.endsWith(EVENTS));
    expect(login.rotate.mock.calls).toEqual(pages.slice(0, 2).map(({ setCookies }) => [setCookies]));
    await expect(novaWith().portalFor(login).site()).rejects.toMatchObject({ code: 'BIP_SESSION_REQUIRED' });
  });

  test.each([
    ['forbidden', 'BIP_NOT_ALLOWED'],
    ['not-found', 'BIP_NOT_FOUND'],
    ['too-many', 'BIP_TOO_FAST'],
    ['server-error', 'BIP_FAILED'],
  ] as const)('tells %s from an expiry', async (trouble, code) => {
    const { portal, login } = await connect();
    simulator.retryAfterS = 3600;
    simulator.fail(trouble, { resource: 'faculties', times: Infinity });
    await expect(portal.count(where('faculties'))).rejects.toMatchObject({ code });
    expect(login.expire).not.toHaveBeenCalled();
  });

  test('gives up on a portal that does not answer', async () => {
    const { portal } = await connect({ BIP_TIMEOUT_S: '1' });
    simulator.fail('hang', { resource: 'faculties' });
    await expect(portal.count(where('faculties'))).rejects.toThrow('no answer in time');
  });

  test.each(['..', '../faculties', '1/download/proof', '1?page=2', '1#', '%2e%2e', '1\\2', ''])(
    'sends nothing for the key or id "%s"',
    async (text) => {
      const { portal } = await connect();
      await expect(portal.detail('students', text)).rejects.toMatchObject({ code: 'BIP_NOT_FOUND' });
      await expect(portal.scan(where(text))).rejects.toMatchObject({ code: 'BIP_NOT_FOUND' });
      expect(simulator.requests.filter(({ path }) => !path.endsWith(EVENTS))).toEqual([]);
    },
  );

  test('caches a directory for each user apart', async () => {
    const nova = novaWith();
    const [one, other] = [loginOf(), loginOf(STUDENTS.other)];
    const loggers = 'student-achievement-loggers';
    const owners = async (login: Login) =>
      new Set((await nova.portalFor(login).directory(loggers)).rows.map(({ keys }) => Number(keys.students)));
    expect(await owners(one)).toEqual(new Set([STUDENTS.demo]));
    expect(await owners(other)).toEqual(new Set([STUDENTS.other]));

    simulator.expire();
    expect(await owners(one)).toEqual(new Set([STUDENTS.demo]));
    nova.forget(one.cacheKey);
    await expect(owners(one)).rejects.toMatchObject({ code: 'BIP_SESSION_REQUIRED' });
  });

  async function failureOf(answer: RequestListener) {
    const server = createServer(answer);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const nova = novaWith({ BIP_BASE_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}` });
    const failure: unknown = await nova
      .portalFor(loginOf())
      .site()
      .catch((error: unknown) => error);
    server.close().closeAllConnections();
    return failure;
  }

  test('follows no redirect', async () => {
    const location = `${simulator.url}/elsewhere`;
    const failure = await failureOf((_, response) => response.writeHead(307, { location }).end());
    expect(failure).toMatchObject({ code: 'BIP_SESSION_REQUIRED' });
    expect(simulator.requests.map(({ path }) => path)).not.toContain('/elsewhere');
  });

  test('reads no reply of more than 32 MB', async () => {
    const failure = await failureOf((_, response) => response.end(Buffer.alloc(33 * 2 ** 20)));
    expect(String(failure)).toContain('too large');
  });
});
