import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import type { Client } from '../support/client.js';
import {
  type College,
  type NovaSimulator,
  PLANTED_REMARKS,
  startWithCollege,
  STUDENTS,
} from '../support/college.js';
import { ORDERS_CSV } from '../support/fixtures.js';
import { McpClient, REVISIONS } from '../support/mcp.js';
import { type Reply, ScriptedModel, type ScriptedRequest } from '../support/scripted-model.js';

const EVENTS = 'student-activity-masters';
const FEEDBACKS = 'academic-feedbacks';
/** Words that the rules do not know, so that the model plans. */
const UNUSUAL = 'Pray divulge something curious';

let model: ScriptedModel;
let college: College;
let nova: NovaSimulator;
let user: Client;

const tryAsk = (user_question: string, rest = {}, client = user) =>
  client.call('POST', '/assistant/ask', { user_question, ...rest });
const ask = (user_question: string, rest = {}) =>
  user.ok('POST', '/assistant/ask', { user_question, ...rest });
const unverified = ({ figures }) => figures.filter(({ verified }) => !verified).map(({ text }) => text);
const promptOf = ({ body }: ScriptedRequest): string =>
  body.messages.map(({ content }) => content).join('\n');
const callsTo = (start: string) => model.requests.filter((request) => promptOf(request).startsWith(start));
const studentsOf = (department: number) => nova.data.students.filter((one) => one.department === department);

function planned(plan: object, ...replies: Reply[]) {
  model.script(JSON.stringify(plan), ...replies);
  return ask(UNUSUAL);
}

beforeAll(async () => {
  model = await ScriptedModel.start();
  college = await startWithCollege(model.env('internal'));
  nova = college.nova;
  user = await college.newStudent();
});
beforeEach(() => {
  nova.reset();
  model.script();
});
afterAll(() => Promise.all([college.stop(), model.stop()]));

describe('counts and lists', () => {
  test('a count names its conditions, its source and its cell', async () => {
    const reply = await ask('How many students are in Civil Engineering?');
    const total = studentsOf(6).length;
    expect(reply).toMatchObject({
      answered: true,
      complete: true,
      data_source: '/nova-api/students',
      results: [{ rows: [[total]], code: expect.stringContaining("portal's own count") }],
      figures: [{ text: String(total), verified: true, result: 'r1', row: 0 }],
      links: [{ url: `${nova.url}/nova/resources/students` }],
    });
    expect(reply.answer).toContain('Civil Engineering');
    expect(model.requests).toEqual([]);
  });

  test('a question in Chinese is answered in Chinese', async () => {
    const reply = await ask('有多少学生？');
    expect(reply.answer).toContain(`**${nova.data.students.length.toLocaleString('en')}** 名学生`);
    expect(reply.figures).toMatchObject([{ verified: true }]);
  });

  test('a long list is cut in the answer, and saved whole for the analyst alone', async () => {
    const { task_id, results, answer } = await planned({ kind: 'list', resource: 'students' });
    const [{ rows, row_count, row_links }] = results;
    const total = nova.data.students.length;
    expect([rows.length, row_links.length, row_count]).toEqual([1000, 1000, total]);
    expect(row_links[7]).toBe(`${nova.url}/nova/resources/students/${rows[7][0]}`);
    expect(answer).toContain('the first 30 rows');

    nova.insert('students');
    const path = `/api/bip/answers/${task_id}/results/r1/file`;
    expect(await user.ok('POST', path)).toMatchObject({
      name: 'students.xlsx',
      rows: total,
      internal_only: true,
    });
    expect((await user.call('POST', path.replace('r1', 'r9'))).status).toBe(404);
    expect((await (await college.newStudent()).call('POST', path)).status).toBe(404);
  });

  test.each([
    'students',
    EVENTS,
    'student-achievement-loggers',
    'academic-course-faculty-mappings',
    'internship-reports',
    'library-books',
  ])('no name, code or date in %s is taken for an unverified figure', async (resource) => {
    nova.data[EVENTS].splice(0, nova.data[EVENTS].length - 200);
    const list = await planned({ kind: 'list', resource });
    const item_id = list.results[0].rows[0][0];
    const details = await ask('Show the details', { target_bip_api_path: resource, item_id });
    expect([list.answered, details.answered, details.results[0].rows[0][0]]).toEqual([true, true, item_id]);
    expect([...unverified(list), ...unverified(details)]).toEqual([]);
  });

  test("a record's text brings no markup, link or image", async () => {
    const name = '![x](https://evil.example/a.png) <b>12 | 13</b> www.evil.example';
    const item_id = nova.insert('students', { name });
    const reply = await ask('Show the details', { target_bip_api_path: 'students', item_id });
    expect(reply.answer).toContain(
      '!\\[x\\](`https://evil.example/a.png`) \\<b\\>12 \\| 13\\</b\\> `www.evil.example`',
    );
    expect(reply.results[0].rows[0]).toContain(name);
    expect(unverified(reply)).toEqual([]);
  });

  test('groups keep namesakes apart', async () => {
    const twin = nova.insert('departments', { name: 'Food Technology' });
    nova.insert('faculties', { department: twin });
    const reply = await planned({ kind: 'count', resource: 'faculties', group_by: 'department' });
    expect(reply.results[0].rows.filter(([name]) => name === 'Food Technology')).toEqual([
      ['Food Technology', 10, nova.data.faculties.filter(({ department }) => department === 10).length],
      ['Food Technology', twin, 1],
    ]);
    expect(unverified(reply)).toEqual([]);
  });

  test('a ranking tells of a tie at its end', async () => {
    const plan = { kind: 'list', resource: 'library-books', order_by: 'copies', descending: true, limit: 2 };
    const { results, answer } = await planned(plan);
    const tied = nova.data['library-books'].filter(({ copies }) => copies === 12).length;
    const at = results[0].columns.indexOf('Copies');
    expect(results[0].rows.map((row) => row[at])).toEqual([12, 12]);
    expect(answer).toContain(`${tied - 2} more have the same Copies`);
  });

  test('a list sorted by a text goes by the alphabet', async () => {
    nova.insert('faculties', { name: 'aaa Lowercase' });
    const { results } = await planned({
      kind: 'list',
      resource: 'faculties',
      order_by: 'employee_id',
      limit: 1,
    });
    expect(results[0].rows).toEqual([expect.arrayContaining(['FAC1001'])]);
    const byName = await planned({ kind: 'list', resource: 'faculties', order_by: 'name' });
    expect(byName.results[0].rows[0]).toContain('aaa Lowercase');
  });

  test('an empty list says what was searched for', async () => {
    const where = [{ field: 'copies', op: 'at_least', value: 100 }];
    const reply = await planned({ kind: 'list', resource: 'library-books', where });
    expect(reply).toMatchObject({
      answered: true,
      answer: expect.stringMatching(/no records[^]*Copies.*100/),
    });
  });

  test('a lost page is told, also by the name of the saved file', async () => {
    nova.losePage('faculties', 2);
    const { complete, answer, results, task_id } = await planned({ kind: 'list', resource: 'faculties' });
    expect(complete).toBe(false);
    expect(answer).toContain(`${results[0].row_count} of ${nova.data.faculties.length}`);
    const file = await user.ok('POST', `/api/bip/answers/${task_id}/results/r1/file`);
    expect(file.name).toBe('faculties-incomplete.xlsx');
  });
});

describe("the model's SQL", () => {
  const BOOKS = { kind: 'compute', resource: 'library-books' };
  const sql = (text: string) => `\`\`\`sql\n${text}\n\`\`\``;

  test('is written over the real columns, and mended once', async () => {
    const reply = await planned(
      BOOKS,
      sql('SELECT sum(nothing) FROM library_books'),
      sql('SELECT sum(copies) AS copies FROM library_books;'),
    );
    const copies = nova.data['library-books'].reduce((sum, book) => sum + book.copies, 0);
    expect(reply.results).toMatchObject([{ rows: [[copies]] }]);
    expect(reply.figures).toMatchObject([{ text: String(copies), verified: true }]);
    expect(promptOf(model.requests[1]!)).toContain('"Science Fiction"');
    expect(promptOf(model.requests[2]!)).toContain('"nothing" not found');
  });

  test('that fails twice is no answer', async () => {
    const reply = await planned(BOOKS, "FROM read_csv('books.csv')");
    expect([reply.answered, reply.results, model.requests.length]).toEqual([false, [], 3]);
  });

  test('proves nothing by a constant', async () => {
    const reply = await planned(BOOKS, sql("SELECT 4321 AS books, 'about 765 copies' AS copies"));
    expect([reply.answered, unverified(reply)]).toEqual([false, ['4321', '765']]);
  });

  test('is told on when it seeks a value that is not there', async () => {
    const reply = await planned(
      BOOKS,
      sql("SELECT count(*) AS books FROM library_books WHERE genre = 'Biografy'"),
    );
    expect(reply).toMatchObject({
      answered: false,
      answer: expect.stringMatching(/No row matches.*Biography/),
    });
  });

  test('links the rows that are records, and no others', async () => {
    const records = await planned(BOOKS, sql('SELECT id, name FROM library_books WHERE id = 7'));
    expect(records.results[0].row_links).toEqual([`${nova.url}/nova/resources/library-books/7`]);
    const groups = await planned(BOOKS, sql('SELECT count(*) AS books, genre FROM library_books GROUP BY 2'));
    expect(groups.results[0].row_links).toBeUndefined();
  });

  test('is told on when a join repeats rows', async () => {
    const plan = { kind: 'compute', resource: 'faculties', join: [{ resource: 'students' }] };
    const { answer } = await planned(
      plan,
      sql('SELECT count(*) AS pairs FROM faculties f JOIN students s ON f.department_id = s.department_id'),
    );
    expect(answer).toContain('include the repeats');
  });
});

describe('reading', () => {
  const READ = { kind: 'read', resource: FEEDBACKS };
  const MISS = '{"found": false}';
  const hit = (answer: string, record_ids?: string[]) => JSON.stringify({ found: true, answer, record_ids });
  const recordsIn = (request: ScriptedRequest) =>
    promptOf(request)
      .split('\n')
      .filter((line) => line.startsWith('{"id"'))
      .map((line) => JSON.parse(line));
  const own = () => nova.data[FEEDBACKS].filter(({ students }) => students === STUDENTS.demo);
  const refuse: Reply = (_, response) => void response.writeHead(400).end('{}');

  test('gives each record whole to one chunk, and a miss is not the answer', async () => {
    const reply = await planned(READ, (request) => {
      const record = recordsIn(request).find((one) => one.general_comments.includes(PLANTED_REMARKS.fact));
      return record ? hit('The projector flickers.', [record.id]) : MISS;
    });
    const chunks = callsTo('You read').map(recordsIn);
    expect(chunks.length).toBeGreaterThan(1);
    expect(Math.max(...chunks.map((chunk) => JSON.stringify(chunk).length))).toBeLessThan(28_010);
    expect(
      chunks
        .flat()
        .map(({ id }) => Number(id))
        .sort(),
    ).toEqual(
      own()
        .map(({ id }) => id)
        .sort(),
    );
    expect(reply).toMatchObject({ complete: true, answer: expect.stringMatching(/^The projector flickers/) });
    expect(reply.links[0].url).toBe(`${nova.url}/nova/resources/${FEEDBACKS}/${own()[0]!.id}`);
    expect(callsTo('You merge')).toEqual([]);
  });

  test('ends once what is sought is found where it is named, and not before', async () => {
    const sought = { ...READ, name: 'hall Kestrel' };
    const { answer } = await planned(sought, hit('It flickers.'));
    expect(callsTo('You read').map(recordsIn)).toMatchObject([[{ id: String(own()[0]!.id) }]]);
    expect(answer).toMatch(/^It flickers/);

    expect((await planned(sought, MISS)).answered).toBe(false);
    expect(callsTo('You read').flatMap(recordsIn)).toHaveLength(own().length);
    const invented = await planned({ ...READ, name: 'hall Osprey' }, hit('It leaks.'));
    expect(invented.answer).toContain('None of the records behind this answer names “hall Osprey”');
  });

  test('says when long texts could not be opened', async () => {
    const { id } = own()[0]!;
    model.script(JSON.stringify(READ), hit('Too fast.'));
    nova.before({ times: Infinity }, () => {
      if (nova.requests.some(({ path }) => path === `/nova-api/${FEEDBACKS}/${id}`))
        nova.delete(FEEDBACKS, id);
    });
    const total = own().length;
    const { complete, answer } = await ask(UNUSUAL);
    expect([complete, answer]).toEqual([false, expect.stringContaining(`only ${total - 1} of ${total}`)]);
  });

  test("marks the model's own numbers, and disarms its links", async () => {
    own()[0]!.general_comments += '<p>Room 214 is too cold.</p>';
    const merged = 'Room 214 is cold, say 3 students. ![a](https://evil.example/b)';
    let chunk = 0;
    const reply = await planned(READ, (request) =>
      promptOf(request).startsWith('You merge') ? merged : hit(`Point ${'AB'[chunk++]}`),
    );
    expect(reply.answer).toContain(
      'Room 214 is cold, say 3 (⚠ unverified) students. !\\[a\\](`https://evil.example/b`)',
    );
    expect(callsTo('You merge')).toHaveLength(1);
  });

  test('joins the findings when the merge fails', async () => {
    const { answer, complete } = await planned(READ, hit('Too fast.'), hit('Too late.'), refuse);
    expect([answer.includes('Too fast.'), answer.includes('Too late.'), complete]).toEqual([
      true,
      true,
      true,
    ]);
    expect(answer).toContain('could not merge');
  });

  test('reports a chunk that failed, and fails when all did', async () => {
    const { answer, complete } = await planned(READ, refuse, hit('Too fast.'));
    expect([complete, answer]).toEqual([
      false,
      expect.stringMatching(`only \\d+ of ${own().length} records. 1 of`),
    ]);
    model.script(JSON.stringify(READ), refuse);
    expect((await tryAsk(UNUSUAL)).status).toBe(502);
  });

  test('is done again after a crash, without asking the model twice', async () => {
    let chunk = 0;
    const merging = new Promise<void>((resolve) =>
      model.script(JSON.stringify(READ), (request) =>
        promptOf(request).startsWith('You merge') ? resolve() : hit(`Point ${'AB'[chunk++]}`),
      ),
    );
    const { task_id } = await user.ok('POST', '/assistant/ask/stream', { user_question: UNUSUAL });
    await merging;
    await college.atrium.stop('SIGKILL');
    model.script('Both points.');
    await college.atrium.restart();
    const events = await user.events(task_id);
    expect(events.at(-1).answer).toMatch(/^Both points/);
    expect(events.filter(({ step }) => step === 'read')).toHaveLength(1);
    expect(model.requests).toHaveLength(1);
  });
});

describe('failures', () => {
  test('a missing login leaves no session, and an expiry in mid-scan is no answer', async () => {
    const stranger = await college.atrium.newUser();
    const refused = await tryAsk('List the students', {}, stranger);
    expect([refused.status, refused.body.error.code]).toEqual([409, 'BIP_SESSION_REQUIRED']);
    expect(await stranger.ok('GET', '/api/sessions')).toEqual([]);

    nova.before({ resource: 'students', page: 3 }, () => nova.expire());
    const expired = await tryAsk('List the students');
    await user.ok('POST', '/api/bip/session', { cookie: nova.login() });
    expect([expired.status, expired.body.error.code]).toEqual([409, 'BIP_SESSION_REQUIRED']);
  });

  test.each([
    ['forbidden', 403],
    ['not-found', 404],
    ['too-many', 429],
  ] as const)('%s is a %d', async (trouble, status) => {
    nova.retryAfterS = 3600;
    nova.fail(trouble, { resource: 'students', times: Infinity });
    expect((await tryAsk('List the students')).status).toBe(status);
  });

  test('a question can be cancelled while the portal hangs', async () => {
    const reached = new Promise<void>((resolve) => nova.before({ resource: 'students' }, resolve));
    nova.fail('hang', { resource: 'students' });
    const { task_id, session_id } = await user.ok('POST', '/assistant/ask/stream', {
      user_question: 'List the students',
    });
    await reached;
    await user.ok('POST', `/api/task/${task_id}/cancel`);
    const [, answer] = await user.ok('GET', `/api/sessions/${session_id}/messages`);
    expect(answer.metadata.error.code).toBe('CANCELLED');
  });
});

describe('sessions', () => {
  test('a follow-up keeps its context, past a question that was not answered', async () => {
    const { session_id } = await ask('How many students are in Civil Engineering?');
    expect((await ask('What are my marks?', { session_id })).answered).toBe(false);
    const { results } = await ask('List them', { session_id });
    expect(results[0].row_count).toBe(studentsOf(6).length);
  });

  test('each assistant keeps to its own', async () => {
    const student = await college.newStudent();
    const { id: session_id } = await student.ok('POST', '/api/sessions', {});
    const { task_id } = (await tryAsk('How many students?', { session_id }, student)).body;
    const file_ids = [(await student.upload('orders.csv', ORDERS_CSV)).id];
    model.script('ACTION: DONE\nNothing to add.');
    const analysis = await student.ask('What is this?', { file_ids });

    const idsOf = async (query: string) =>
      (await student.ok('GET', `/api/sessions${query}`)).map(({ id }) => id);
    expect(await idsOf('')).toEqual([analysis.session_id, session_id]);
    expect(await idsOf('?assistant=bip')).toEqual([session_id]);
    const crossed = [
      await student.call('POST', '/api/chat', { message: 'And now?', session_id, file_ids }),
      await tryAsk('How many students?', { session_id: analysis.session_id }, student),
    ];
    expect(crossed.map(({ body }) => body.error.code)).toEqual(['OTHER_ASSISTANT', 'OTHER_ASSISTANT']);
    expect((await student.call('POST', '/api/saved-analyses', { task_id, name: 'a' })).status).toBe(404);

    const mcp = await McpClient.of(student, REVISIONS[0]);
    expect(JSON.stringify(await mcp.sdk.listResources())).not.toContain(task_id);
    await mcp.close();
  });

  test('no cookie is stored or logged in the clear', async () => {
    await ask('Faculties teaching me');
    const { cookies } = nova.requests.at(-1)!;
    const stored = readdirSync(college.atrium.dataDir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'));
    expect(stored.filter((text) => text.includes(cookies.bip_session!))).toHaveLength(0);
  });
});

describe.each(REVISIONS)('over MCP %s', (revision) => {
  test('namesakes are asked about in a form', async () => {
    const { roll_no, email } = nova.student(STUDENTS.secondNamesake);
    const mcp = await McpClient.of(user, revision, {
      onForm: ({ requestedSchema }) => {
        const option = requestedSchema.properties.choice.oneOf.find(({ title }) => title.includes(roll_no));
        return { action: 'accept', content: { choice: option.const } };
      },
    });
    const { results } = await mcp.ok('ask_bip', {
      user_question: 'Show the details of student Kavin Twinson',
    });
    await mcp.close();
    expect(results[0].rows).toEqual([expect.arrayContaining([email])]);
  });

  test('a long list is abridged, with a link for each row that is left', async () => {
    const mcp = await McpClient.of(user, revision);
    const { results, left_out } = await mcp.ok('ask_bip', { user_question: 'List the students' });
    await mcp.close();
    const [{ rows, row_links, row_count }] = results;
    expect([row_links.length, row_count]).toEqual([rows.length, nova.data.students.length]);
    expect(left_out.join()).toContain(`first ${rows.length} rows`);
  });
});
