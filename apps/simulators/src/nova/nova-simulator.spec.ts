import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { STUDENTS } from './college/people.js';
import { NovaSimulator } from './nova-simulator.js';

const EVENTS = 'student-activity-masters';

describe('the Nova simulator', () => {
  let nova: NovaSimulator;
  let cookie: string;

  const open = (path: string, headers = {}) =>
    fetch(nova.url + path, {
      redirect: 'manual',
      headers: { cookie, accept: 'application/json', ...headers },
    });
  const get = async (path: string, query: Record<string, string> = {}): Promise<any> =>
    (await open(`/nova-api/${path}?${new URLSearchParams(query).toString()}`)).json();
  const encode = (filters: object[]) => btoa(JSON.stringify(filters));
  const fieldOf = (row: any, attribute: string) =>
    row.fields.find((each: any) => each.attribute === attribute);

  beforeAll(async () => {
    nova = await NovaSimulator.start();
  });
  beforeEach(() => {
    nova.reset();
    nova.profile = 4;
    cookie = nova.login();
  });
  afterAll(() => nova.stop());

  test("reads the filters of its own version, and ignores the other's", async () => {
    const byDepartment = { filters: 'W3sicmVzb3VyY2U6ZGVwYXJ0bWVudHM6ZGVwYXJ0bWVudCI6N31d' };
    const blank = { filters: 'W3siRGF0ZVRpbWU6Y3JlYXRlZF9hdCI6W251bGwsbnVsbF19XQ==' };
    const byClass = {
      filters: 'W3siY2xhc3MiOiJBcHBcXE5vdmFcXEZpbHRlcnNcXEJ5U3RhdHVzIiwidmFsdWUiOiJBY3RpdmUifV0=',
    };
    const events = nova.data[EVENTS];
    expect((await get('students', byDepartment)).total).toBe(73);
    expect((await get(EVENTS, blank)).total).toBe(events.length);
    expect((await get(EVENTS, byClass)).total).toBe(events.length);

    nova.profile = 3;
    expect((await get('students', byDepartment)).total).toBe(nova.data.students.length);
    expect((await get(EVENTS, byClass)).total).toBe(events.filter((each) => each.status === 'Active').length);
  });

  test('takes text filters as equality, and dates as inclusive', async () => {
    const count = async (key: string, filter: object) =>
      (await get(`${key}/count`, { filters: encode([filter]) })).count;
    expect(await count('students', { 'Text:name': 'Kavin' })).toBe(0);
    expect(await count('students', { 'Text:name': 'Kavin Twinson' })).toBe(2);
    expect(await count('students', { 'Number:semester': [5, 5] })).toBe(nova.data.students.length);
    const today = nova.data[EVENTS].filter((event) => event.start_date === nova.today);
    expect(today).not.toEqual([]);
    expect(await count(EVENTS, { 'Date:start_date': [nova.today, nova.today] })).toBe(today.length);
  });

  test('falls back to the first page size, and puts only the page in its links', async () => {
    expect(await get(EVENTS, { perPage: '150', search: 'robo' })).toMatchObject({
      per_page: 10,
      next_page_url: `${nova.foreignOrigin}/nova-api/${EVENTS}?page=2`,
    });
    nova.profile = 5;
    const list = await get(EVENTS, { perPage: '100', page: '99' });
    expect(list).toMatchObject({ perPage: 100, nextPageUrl: null, resources: [] });
    expect(list).not.toHaveProperty('per_page_options');
  });

  test("pages a parent's children by five", async () => {
    const via = {
      viaResource: 'departments',
      viaResourceId: '7',
      viaRelationship: 'students',
      perPage: '100',
    };
    expect(await get('students', via)).toMatchObject({ per_page: 5, total: 73 });
  });

  test('overwrites a value with its label only under Nova 3', async () => {
    const level = async () => fieldOf((await get(`students/${STUDENTS.demo}`)).resource, 'degree_level');
    expect(await level()).toMatchObject({ value: 'ug', displayedAs: 'UG' });
    nova.profile = 3;
    expect(await level()).toMatchObject({ value: 'UG' });
  });

  test("lists a student's own feedback, and gives its text only in the detail", async () => {
    const { resources, total } = await get('academic-feedbacks');
    expect(total).toBe(
      nova.data['academic-feedbacks'].filter((row) => row.students === STUDENTS.demo).length,
    );
    expect(fieldOf(resources[0], 'general_comments')).toBeUndefined();
    const { resource } = await get(`academic-feedbacks/${resources[0].id.value}`);
    expect(fieldOf(resource, 'general_comments').value).toMatch(/^<p>/);
  });

  test('repeats a row when another is inserted between two pages', async () => {
    nova.before({ resource: EVENTS, page: 2 }, () => nova.insert(EVENTS));
    const first = await get(EVENTS);
    const second = await get(EVENTS, { page: '2' });
    expect(second.resources[0].id.value).toBe(first.resources.at(-1).id.value);
    expect(second.total).toBe(first.total + 1);
  });

  test('sets new cookies each time, and takes the old ones until the login ends', async () => {
    nova.expireAfter(2);
    const replies = [
      await open('/nova-api/ssigs'),
      await open('/nova-api/ssigs'),
      await open('/nova-api/ssigs'),
    ];
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 401]);
    expect(new Set(replies.flatMap(({ headers }) => headers.getSetCookie())).size).toBe(6);
    nova.profile = 3;
    expect((await open('/nova-api/ssigs', { accept: '*/*' })).status).toBe(302);
  });

  test('lets a browser log in, and go on to the page that it wanted', async () => {
    const page = `/nova/resources/students/${STUDENTS.other}`;
    const body = new URLSearchParams({ email: nova.student().email, next: page });
    const { headers } = await fetch(`${nova.url}/nova/login`, { method: 'POST', body, redirect: 'manual' });
    expect(headers.get('location')).toBe(page);
    cookie = headers
      .getSetCookie()
      .map((line) => line.split(';')[0])
      .join('; ');
    expect(await (await open(page)).text()).toContain('Ravi Otherstudent');
  });
});
