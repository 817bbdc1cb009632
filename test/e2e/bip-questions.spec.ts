import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import {
  ACHIEVEMENTS,
  EVENTS,
  idsOf,
  questionsAbout,
  teachersOf,
  type Truth,
} from '../support/college-questions.js';
import { connectedUser, NovaSimulator, PLANTED_REMARKS, PROFILES, STUDENTS } from '../support/college.js';
import { ScriptedModel } from '../support/scripted-model.js';

/** The same rows as are served, for the answers that have to be known before anything starts. */
const twin = new NovaSimulator();
const questions = questionsAbout(twin);
const studentsOf = (name: string) =>
  twin.data.students.filter(({ department }) => twin.find('departments', department)!.name === name);
const cse = studentsOf('Computer Science and Engineering');

let nova: NovaSimulator;
let model: ScriptedModel;
let withoutModel: Atrium;
let withModel: Atrium;

beforeAll(async () => {
  nova = await NovaSimulator.start(twin.today);
  // While UTC has India's date, its day ends later. Going by it, "today" cannot change during the run.
  if (new Date().toISOString().startsWith(twin.today)) nova.timeZone = 'UTC';
  model = await ScriptedModel.start();
  withoutModel = await Atrium.start(nova.environment);
  withModel = await Atrium.start({ ...nova.environment, ...model.env('internal') });
});
afterAll(() => Promise.all([withoutModel, withModel, model, nova].map((server) => server?.stop())));

const ask = (user: Client, user_question: string, rest = {}) =>
  user.ok('POST', '/assistant/ask', { user_question, ...rest });

function choose(user: Client, { task_id, form }: any, words: string) {
  const choice = form.fields[0].options.find(({ label }: any) => label.includes(words)).value;
  return user.ok('POST', `/api/task/${task_id}/input`, {
    form_id: form.id,
    action: 'accept',
    values: { choice },
  });
}

/** Nova 3 does not say who is logged in, so there the student is offered the wiki name's matches, once. */
async function knownStudent(atrium: Atrium, studentId = STUDENTS.demo) {
  const user = await connectedUser(atrium, nova, studentId);
  if (nova.profile === 3) {
    await choose(user, await ask(user, 'my achievements'), nova.student(studentId).roll_no);
  }
  return user;
}

function expectExact(reply: any, { count, ids, ranking, rows, names, says = [] }: Truth) {
  expect(reply).toMatchObject({ status: 'done', answered: true, complete: true });
  const table: unknown[][] = reply.results[0].rows;
  const firstColumn = table.map(([cell]) => String(cell));
  const text = reply.answer.replaceAll('\\', '');
  if (count !== undefined) {
    expect(table).toEqual([[count]]);
    expect(text.replaceAll(',', '')).toContain(String(count));
  }
  if (ids ?? names) expect(firstColumn.toSorted()).toEqual((ids ?? names)!.map(String).sort());
  if (ranking) expect(firstColumn).toEqual(ranking.map(String));
  if (rows) expect(table.toSorted()).toEqual(rows.toSorted());
  for (const words of says) expect(text).toContain(words);
  expect(reply.figures.filter((figure: any) => !figure.verified)).toEqual([]);
}

test('there are at least 40 questions, and none has an empty answer', () => {
  expect(questions.length).toBeGreaterThanOrEqual(40);
  const isEmpty = (part: unknown) => part === 0 || (Array.isArray(part) && part.length === 0);
  expect(questions.filter(({ truth }) => Object.values(truth).some(isEmpty))).toEqual([]);
});

describe.each(PROFILES)('under Nova %i', (profile) => {
  let student: Client;
  let studentWithModel: Client;

  beforeAll(async () => {
    nova.reset();
    nova.profile = profile;
    [student, studentWithModel] = await Promise.all([knownStudent(withoutModel), knownStudent(withModel)]);
  });

  describe('a student asks', () => {
    beforeAll(() => {
      nova.showsEveryonesRows = true;
    });

    test.each(questions)('$text', async ({ text, source, truth, script }) => {
      model.script(
        ...(script ?? []).map((reply) => (typeof reply === 'string' ? reply : JSON.stringify(reply))),
      );
      const reply = await ask(script ? studentWithModel : student, text);
      expectExact(reply, truth);
      expect(reply).toMatchObject({ data_source: `/nova-api/${source}`, mode: script ? 'model' : 'rules' });
      expect(model.requests).toHaveLength(script?.length ?? 0);
    });

    test.each([
      ['what is my attendance percentage', 'attendance'],
      ['my PT1 marks', 'marks'],
      ['how much fees do I have to pay?', 'fees'],
      ['我的课表', '课表'],
    ])('%s, which nothing covers', async (text, topic) => {
      const reply = await ask(student, text);
      expect(reply).toMatchObject({ answered: false, data_source: '', results: [] });
      expect(reply.answer).toContain(topic);
    });

    test('about one of two namesakes, and chooses', async () => {
      const wanted = nova.student(STUDENTS.secondNamesake);
      const asked = await ask(student, 'Who is Kavin Twinson?');
      expect(asked.form.fields[0].options).toHaveLength(2);
      expectExact(await choose(student, asked, wanted.roll_no), { ids: [wanted.id], says: [wanted.email] });
    });

    test('about an abbreviation that fits two departments, and chooses', async () => {
      const asked = await ask(student, 'how many students in mech');
      expect(asked.form.fields[0].options).toHaveLength(2);
      expectExact(await choose(student, asked, 'Mechatronics'), { count: studentsOf('Mechatronics').length });
    });

    test('a follow-up question', async () => {
      const { session_id } = await ask(student, 'How many students are in CSE?');
      const count = studentsOf('Civil Engineering').length;
      expectExact(await ask(student, 'and in civil?', { session_id }), { count });
    });

    test('what their feedback says, which takes more than one chunk', async () => {
      const own = nova.data['academic-feedbacks'].filter((row) => row.students === STUDENTS.demo);
      const read: number[] = [];
      model.script(
        JSON.stringify({ kind: 'read', resource: 'academic-feedbacks', mine: true }),
        ({ body }) => {
          const lines: string[] = body.messages.at(-1).content.split('\n');
          const records = lines.filter((line) => line.startsWith('{'));
          read.push(...records.map((line) => Number(JSON.parse(line).id)));
          const found = records.find((line) => line.includes(PLANTED_REMARKS.fact));
          return JSON.stringify(
            found
              ? { found: true, answer: PLANTED_REMARKS.fact, record_ids: [JSON.parse(found).id] }
              : { found: false },
          );
        },
      );
      const reply = await ask(studentWithModel, 'Did I ever complain about classroom equipment?');
      expect(reply).toMatchObject({ answered: true, complete: true });
      expect(reply.answer).toContain('projector in hall Kestrel');
      expect(read.toSorted((a, b) => a - b)).toEqual(idsOf(own));
      expect(model.requests.length).toBeGreaterThan(2);
    });
  });

  describe('with cold caches', () => {
    const connect = async (user: Client) => {
      await user.ok('POST', '/api/bip/session', { cookie: nova.login() });
      nova.requests.length = 0;
    };
    beforeEach(() => {
      nova.reset();
      return connect(student);
    });

    test('another student gets their own teachers and achievements', async () => {
      const other = await knownStudent(withoutModel, STUDENTS.other);
      const own = nova.data[ACHIEVEMENTS].filter((entry) => entry.students === STUDENTS.other);
      expectExact(await ask(other, 'Faculties teaching me'), teachersOf(nova, STUDENTS.other));
      expectExact(await ask(other, 'my achievements'), { ids: idsOf(own) });
    });

    test.each([
      ['How many students are in CSE?', cse.length],
      [
        'How many active events are there?',
        twin.data[EVENTS].filter(({ status }) => status === 'Active').length,
      ],
    ])('%s costs at most 3 portal requests', async (text, count) => {
      expectExact(await ask(student, text), { count });
      expect(nova.requests.map(({ path }) => path).slice(3)).toEqual([]);
    });

    test('a count that the model plans costs at most 3 portal requests and 2 model calls', async () => {
      await connect(studentWithModel);
      const where = [{ field: 'department', value: 'CSE' }];
      model.script(JSON.stringify({ kind: 'count', resource: 'students', where }));
      const reply = await ask(studentWithModel, 'How crowded is CSE these days?');
      expectExact(reply, { count: cse.length });
      expect(reply.mode).toBe('model');
      expect(nova.requests.map(({ path }) => path).slice(3)).toEqual([]);
      expect(model.requests.length).toBeLessThanOrEqual(2);
    });

    test('a count is exact when the portal ignores its filters', async () => {
      nova.ignoresFilters = true;
      expectExact(await ask(student, 'How many students are in CSE?'), { count: cse.length });
    });

    test('a student who enrols during a scan is listed, and nobody twice', async () => {
      let newcomer = 0;
      nova.before(
        { resource: 'students', page: 3 },
        () => (newcomer = nova.insert('students', { department: 1 })),
      );
      const reply = await ask(student, 'List all students in CSE');
      expectExact(reply, { ids: [...idsOf(cse), newcomer] });
    });

    test('a student who leaves during a scan takes nobody else off the list', async () => {
      const leaver = cse.at(-1)!.id;
      nova.before({ resource: 'students', page: 3 }, () => nova.delete('students', leaver));
      const reply = await ask(student, 'List all students in CSE');
      expectExact(reply, { ids: idsOf(cse).filter((id) => id !== leaver) });
    });

    test('a lost page is owned up to', async () => {
      nova.losePage('faculties', 2);
      const reply = await ask(student, 'List all faculties');
      expect(reply).toMatchObject({ answered: true, complete: false });
      expect(reply.answer).toContain(`100 of ${nova.data.faculties.length}`);
    });

    test('a login that ends during a scan asks to reconnect, and the answer is then exact', async () => {
      nova.before({ resource: 'students', page: 4 }, () => nova.expire());
      const refused = await student.call('POST', '/assistant/ask', {
        user_question: 'List all students in CSE',
      });
      expect(refused).toMatchObject({ status: 409, body: { error: { code: 'BIP_SESSION_REQUIRED' } } });
      await connect(student);
      expectExact(await ask(student, 'List all students in CSE'), { ids: idsOf(cse) });
    });
  });
});
