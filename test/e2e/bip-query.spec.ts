import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import type { Client } from '../support/client.js';
import { type College, PROFILES, startWithCollege, STUDENTS } from '../support/college.js';
import { McpClient, REVISIONS, tokenOf } from '../support/mcp.js';

const EVENTS = 'student-activity-masters';
const LOGGERS = 'student-achievement-loggers';
const inCse = { resource: 'students', where: [{ field: 'department', value: 'CSE' }] };

let college: College;
let student: Client;
beforeAll(async () => {
  college = await startWithCollege({ BIP_MAX_ROWS: '1000' });
  student = await college.newStudent();
});
afterEach(() => {
  college.nova.profile = 4;
  college.nova.reset();
});
afterAll(() => college.stop());

const query = (body: object, user = student) => user.ok('POST', '/api/bip/query', body);
const records = ({ columns, rows }: any) =>
  rows.map((row: unknown[]) => Object.fromEntries(row.map((cell, at) => [columns[at], cell])));

describe.each(REVISIONS)('through MCP %s, with a read-only token', (revision) => {
  let mcp: McpClient;
  beforeAll(async () => {
    mcp = await McpClient.connect(student.url, await tokenOf(student, { read_only: true }), revision);
  });
  afterAll(() => mcp.close());

  test('lists the resources, and the fields of one', async () => {
    const all = await mcp.ok('list_bip_resources');
    expect(all).toEqual(await student.ok('GET', '/api/bip/resources'));
    expect(all.resources).toContainEqual({ key: 'library-books', label: 'Library Books', description: null });
    expect(all.resources[0]).toMatchObject({ key: 'students', description: expect.any(String) });

    const [{ fields }] = (await mcp.ok('list_bip_resources', { resource: 'students' })).resources;
    const field = (name: string) => fields.find((one: any) => one.name === name);
    expect(field('department')).toMatchObject({ type: 'relation', related: 'departments', filter: true });
    expect(field('degree_level')).toMatchObject({ options: ['UG', 'PG'] });
    expect(field('semester')).toMatchObject({ type: 'number', filter: false });
  });

  test('gives some rows with the total of all, as REST does', async () => {
    const input = { ...inCse, offset: 149, limit: 2 };
    const found = await mcp.ok('query_bip', input);
    expect(found).toEqual(await query(input));
    expect(found).toMatchObject({
      total: 812,
      complete: true,
      url: `${college.nova.url}/nova/resources/students`,
    });
    const newestFirst = college.nova.data.students.filter((one) => one.department === 1).reverse();
    expect(records(found)).toMatchObject(
      newestFirst.slice(149, 151).map(({ id, name }) => ({ id: String(id), name, department_id: '1' })),
    );
  });

  test('says what a large reply leaves out', async () => {
    const found = await mcp.ok('query_bip', { ...inCse, limit: 1000 });
    expect(found.total).toBe(812);
    expect(found.left_out).toEqual([`\`rows\` has only the first ${found.rows.length} of 812.`]);
  });
});

test.each(PROFILES)('a count by department takes three requests under Nova %i', async (profile) => {
  college.nova.profile = profile;
  const user = await college.newStudent();
  college.nova.requests.length = 0;
  expect(await query({ ...inCse, count_only: true }, user)).toMatchObject({
    total: 812,
    notes: ['Department: Computer Science and Engineering'],
    rows: [],
  });
  expect(college.nova.requests.length).toBeLessThanOrEqual(3);
});

test('a count that needs more rows than the cap is not complete', async () => {
  const where = [{ field: 'event_category', value: 'Competition' }];
  const events = college.nova.data[EVENTS];
  const found = await query({ resource: EVENTS, where, count_only: true });
  expect(found).toMatchObject({
    total: events.slice(-1000).filter((event) => event.event_category === 'Competition').length,
    complete: false,
  });
  expect(found.notes.at(-1)).toContain(`1,000 of ${events.length.toLocaleString('en')}`);
});

test("`mine` keeps the user's own rows when the portal shows everyone's", async () => {
  const { nova } = college;
  nova.showsEveryonesRows = true;
  for (const resource of [LOGGERS, 'student-paper-presentation-reports'] as const) {
    const own = nova.rowsOf(resource).filter((row) => (row.owner ?? row.students) === STUDENTS.demo);
    expect(own.length).toBeLessThan(nova.rowsOf(resource).length);
    expect((await query({ resource, mine: true, count_only: true })).total).toBe(own.length);
  }
});

test("an id gives a record's long texts, but only from the user's own list", async () => {
  const resource = 'academic-feedbacks';
  const feedbacks = college.nova.data[resource];
  const own = feedbacks.find(({ students }) => students === STUDENTS.demo)!;
  const [record] = records(await query({ resource, id: own.id }));
  expect(record.faculty_message).toBe(own.faculty_message);
  expect(record.general_comments).not.toContain('<p>');

  const { id } = feedbacks.find(({ students }) => students !== STUDENTS.demo)!;
  await expect(query({ resource, id })).rejects.toThrow('no record with the id');
});

test.each([
  [{ resource: 'https://elsewhere.invalid/nova-api/students' }, 'known resource'],
  [{ resource: 'students', where: [{ field: 'height', value: 2 }] }, 'has no field'],
  [{ resource: 'students', where: [{ field: 'department', value: 'Astrology' }] }, 'Biotechnology'],
  [{ resource: 'students', where: [{ field: 'department', value: 'Artificial Intelligence' }] }, 'which one'],
  [{ resource: 'students', filters: { department: 'CSE' } }, 'filters'],
  [{ ...inCse, id: 1 }, 'cannot be combined'],
])('%j is refused', async (body, cause) => {
  const { status, body: reply } = await student.call('POST', '/api/bip/query', body);
  expect([status, reply.error.message]).toEqual([400, expect.stringContaining(cause)]);
});

test('without a login to the portal, both routes ask for one', async () => {
  const user = await college.atrium.newUser();
  await expect(user.ok('GET', '/api/bip/resources')).rejects.toThrow('BIP_SESSION_REQUIRED');
  await expect(query(inCse, user)).rejects.toThrow('BIP_SESSION_REQUIRED');
});
