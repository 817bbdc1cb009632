import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { CURRENT_YEAR_ID, NovaSimulator, PROFILES, STUDENTS } from '../../../../test/support/college.js';
import { connectClient } from '../../../../test/support/portal-login.js';
import type { Plan } from './plan.js';
import { Planning } from './planning.js';
import { requestSchema } from './request.js';

const EVENTS = 'student-activity-masters';
const LOGGERS = 'student-achievement-loggers';
const CSE = 'Department: Computer Science and Engineering';
const ECE = 'Department: Electronics and Communication Engineering';
const IT = 'Department: Information Technology';
const ME = expect.stringContaining('Student: Asha Demostudent');
const DECEMBER = Date.parse('2026-12-26T10:00:00Z');

let simulator: NovaSimulator;
beforeAll(async () => {
  simulator = await NovaSimulator.start();
});
beforeEach(() => {
  simulator.profile = 4;
  simulator.reset();
  simulator.data[EVENTS].splice(0, simulator.data[EVENTS].length - 200);
});
afterAll(() => simulator.stop());

/** A user who has just connected, with cold caches. `replies` answer the forms in turn, and null declines. */
async function connect({
  replies = [] as (string | null)[],
  wikiUserName = null as string | null,
  now = DECEMBER,
} = {}) {
  const portal = (await connectClient(simulator.environment, simulator.login())).newPortal();
  simulator.requests.length = 0;

  const forms: any[] = [];
  const ask = (_key: string, form: any): any => {
    const reply = replies[forms.push(form) - 1];
    return reply ? { action: 'accept', values: { [form.fields[0].name]: reply } } : { action: 'decline' };
  };
  const known = { wikiUserName, studentId: null as string | null };
  const identity: any = { recall: () => known, remember: (id: string) => void (known.studentId = id) };
  const prompts: string[] = [];
  let previous: Plan | undefined;

  async function plan(
    question: string,
    { model, ...given }: { model?: object; path?: string; itemId?: string } = {},
  ) {
    const consult: any =
      model &&
      ((messages: object[]) => {
        prompts.push(JSON.stringify(messages));
        return 'failure' in model ? model : { request: requestSchema.parse(model) };
      });
    const helpers = { task: { ask, language: 'en' as const, now }, identity, consult };
    const made = await Planning.plan({ question, history: [], previous, ...given }, portal, helpers);
    if (made.work.kind !== 'none') previous = JSON.parse(JSON.stringify(made));
    return made as Plan & { work: any };
  }
  return { plan, portal, forms, prompts };
}

const brief = ({ work }: { work: any }) =>
  work.kind === 'none'
    ? work.reason.en
    : [work.kind, work.source.resource, ...work.source.wording.map(({ en }: any) => en)];
const planned = async (question: string, given?: object) => (await connect()).plan(question, given);

describe('with no model', () => {
  test.each([
    ['How many students are in CSE?', 'count', 'students', CSE],
    ['CSE有多少学生', 'count', 'students', CSE],
    ['number of students in the department of Computer Science & Engineering', 'count', 'students', CSE],
    ['how many IT students', 'count', 'students', IT],
    ['how many students in it', 'count', 'students', IT],
    ['students in AI&DS', 'list', 'students', 'Department: Artificial Intelligence and Data Science'],
    ['how many studnets in mechancal engineering', 'count', 'students', 'Department: Mechanical Engineering'],
    ['how many students in biotech', 'count', 'students', 'Department: Biotechnology'],
    ['students not in IT', 'list', 'students', 'Department: not Information Technology'],
    ['不在IT的学生有多少', 'count', 'students', 'Department: not Information Technology'],
    ['how many students in IT or civil', 'count', 'students', `${IT} or Civil Engineering`],
    ['how many 3rd or 5th semester students', 'count', 'students', 'Semester: 3 or 5'],
    ['how many discontinued students in ECE', 'count', 'students', 'Student Status: Discontinued', ECE],
    ['faculties in my department', 'list', 'faculties', CSE],
    ['how many assistant professors in ECE', 'count', 'faculties', 'Designation: Assistant Professor', ECE],
    ['how many departments are there', 'count', 'departments'],
    ['list international events', 'list', EVENTS, 'Event Level: Inter National'],
    ['how many events are not active', 'count', EVENTS, 'Status: Not-Active'],
    ['events ending next month', 'list', EVENTS, 'End Date: 2027-01-01 to 2027-01-31'],
    ['how many events were held in March', 'count', EVENTS, 'Start Date: 2026-03-01 to 2026-03-31'],
    ['open events', 'list', EVENTS, 'Status: Active', 'End Date ≥ 2026-12-26'],
    ['events in Chennai', 'list', EVENTS, 'Organizer contains "Chennai"'],
    ['events in Kerala', 'list', EVENTS, 'State: KERALA'],
    ['how many 2nd year students in cse', 'count', 'students', 'Semester ≥ 3', 'Semester ≤ 4', CSE],
    ['how many students in my class', 'count', 'students', CSE, 'Semester: 5'],
    ['my classmates', 'list', 'students', CSE, 'Semester: 5'],
    ['my acheivements', 'list', LOGGERS, ME],
    ['how many online courses have I done?', 'count', 'student-online-courses', ME],
    ['my participation', 'list', LOGGERS, ME],
    ['我的成就', 'list', LOGGERS, ME],
    ['how many of my achievements were rejected', 'count', LOGGERS, ME, 'IQAC Verification: Rejected'],
    ['how many competitions have I participated in', 'count', LOGGERS, ME, 'Event Category: Competition'],
    ['my achivments pls', 'list', LOGGERS, ME],
    ['events i attended', 'list', LOGGERS, ME],
    ['cse strength', 'count', 'students', CSE],
    ['how many students in cse and it', 'count', 'students', `${CSE} or Information Technology`],
    ['how many mech engg students', 'count', 'students', 'Department: Mechanical Engineering'],
    ['土木系有哪些老师', 'list', 'faculties', 'Department: Civil Engineering'],
    ['asst prof in IT', 'list', 'faculties', 'Designation: Assistant Professor', IT],
    ['final year IT students', 'list', 'students', 'Semester ≥ 7', 'Semester ≤ 8', IT],
    ['students in VII sem', 'list', 'students', 'Semester: 7'],
    ['events this weekend', 'list', EVENTS, 'Start Date: 2026-12-26 to 2026-12-27'],
    ['events on 02/01/2027', 'list', EVENTS, 'Start Date: 2027-01-02'],
    ['events from 10 jan', 'list', EVENTS, 'Start Date ≥ 2027-01-10'],
    ['events outside tamil nadu', 'list', EVENTS, 'State: not TAMIL NADU'],
    ['open events within bit', 'list', EVENTS, 'Status: Active', 'End Date ≥ 2026-12-26', 'Within Bit: Yes'],
    ['my paper presentation record', 'list', 'student-paper-presentation-reports', ME],
    ['how many lendable library books', 'count', 'library-books', 'Lendable: Yes'],
  ])('plans "%s"', async (question, ...expected) => {
    expect(brief(await planned(question))).toEqual(expected);
  });

  test.each([
    ['how many girls in CSE', '"girls"'],
    ['CSE有多少女生', '"女生"'],
    ['how many students in CSE or semester 5', '"or"'],
    ['how many students in semester 3 to 5', '"5"'],
    ['how many students in semester > 3', '>'],
    ['how many students in CSE without email', 'without'],
    ['how many students have internships', 'did not understand'],
    ['how many departments have events', 'did not understand'],
    ['how many competitions and online events', '"and"'],
    ['how many events are not open', '"not"'],
    ['how many events have been held so far', 'so far'],
    ['how many unapproved achievements', '"unapproved"'],
    ['my project logs this semester', 'this semester'],
    ['average duration of events', 'average'],
    ['how many courses are taught in ECE', 'courses'],
    ['how many participated in competitions', 'participated'],
    ['how many students in CSE are from ECE', 'ECE'],
    ['what does the feedback say?', '"say"'],
    ['how many students in Astrology', /no "Astrology" under Department. It has: .*Civil Engineering/],
    ['how many events in Atlantis', 'has "Atlantis" in its Organizer'],
    ['who is Nobody Atall', 'no student, faculty member, event or department called "Nobody Atall"'],
    ['is Ravi Otherstudent in cse?', `called "Ravi Otherstudent" with ${CSE}`],
    ["my friend's achievements", '"friend"'],
    ['achievements of Ravi Otherstudent', 'only your own'],
    ['any events for me', '"me"'],
    ['when is PT2', '"when"'],
    ["aren't there any competitions", "aren't"],
    ['how many students in 2 departments', '2'],
    ['who taught me in sem 3', 'Your class has Student Semester: 5'],
    ['my teachers in ECE', 'Your class has Student Department'],
    ['my attendence', 'covers attendance'],
    ['what are my marks', 'covers marks'],
    ['我的课表', 'covers timetables'],
    ['students '.repeat(200), 'With no model'],
  ])('refuses "%s"', async (question, reason) => {
    expect(brief(await planned(question))).toMatch(reason);
  });

  test.each([
    'students per department',
    'department wise student count',
    '各系有多少学生',
    'which department has the most students',
  ])('groups "%s"', async (question) =>
    expect((await planned(question)).work).toMatchObject({ kind: 'count', groupBy: 'department' }),
  );

  test.each(['How many competitions are open next month?', '下个月有多少比赛开放？'])(
    'reads "%s" in the time zone of the site, and says what "open" is',
    async (question) => {
      const plan = await (await connect({ now: Date.parse('2026-12-31T20:00:00Z') })).plan(question);
      expect(new Set(plan.work.source.conditions)).toEqual(
        new Set([
          { field: 'status', is: ['Active'] },
          { field: 'event_category', is: ['Competition'] },
          { field: 'start_date', from: '2027-02-01', to: '2027-02-28' },
        ]),
      );
      expect(plan.notes[0]!.en).toContain('"Open" means');
    },
  );

  test('lists the soonest of the upcoming events first', async () => {
    expect((await planned('upcoming events')).work.order).toEqual({ field: 'start_date', descending: false });
  });

  test('finds one record by its name or number', async () => {
    const { plan } = await connect();
    const { name, roll_no } = simulator.student(STUDENTS.other);
    const id = String(STUDENTS.other);
    for (const question of [
      `who is ${name}`,
      `${name}是谁`,
      roll_no.toLowerCase(),
      `student with roll number ${roll_no}`,
    ])
      expect((await plan(question)).work).toMatchObject({ kind: 'details', id });
    expect((await plan(`${name}'s email`)).work).toMatchObject({ id, fields: ['email'] });
    expect((await plan('details of FAC1001')).work).toMatchObject({
      id: '1',
      source: { resource: 'faculties' },
    });
  });

  test('asks which namesake is meant, and keeps the choice for a follow-up', async () => {
    const { plan, forms } = await connect({ replies: [`students/${STUDENTS.namesake}`] });
    expect((await plan('who is Kavin Twinson')).work.id).toBe(String(STUDENTS.namesake));
    expect((await plan('what is his email?')).work).toMatchObject({
      id: String(STUDENTS.namesake),
      fields: ['email'],
    });
    expect(forms).toHaveLength(1);
    expect(new Set(forms[0].fields[0].options.map(({ label }: any) => label)).size).toBe(2);
  });

  test('asks which department is meant, and picks none by itself', async () => {
    const { plan } = await connect({ replies: ['5', null] });
    expect((await plan('how many students in mech')).work.source.conditions).toEqual([
      { field: 'department', is: ['5'] },
    ]);
    expect(brief(await plan('how many students in mech'))).toContain('Say which one');
  });

  test("warns that a list of everyone's achievements may hold only mine", async () => {
    expect((await planned('how many achievements are there')).notes[0]!.en).toContain('only your own');
  });

  test("lists another student's achievements where the portal shows them", async () => {
    simulator.showsEveryonesRows = true;
    const { plan } = await connect();
    const expected = ['list', LOGGERS, expect.stringContaining('Ravi Otherstudent')];
    expect(brief(await plan('achievements of Ravi Otherstudent'))).toEqual(expected);
    await plan('mail id of Ravi Otherstudent sir');
    expect(brief(await plan('his achievements'))).toEqual(expected);
  });

  test('lets a follow-up replace a word that stands for filters', async () => {
    const { plan } = await connect();
    await plan('how many 2nd year students');
    expect(brief(await plan('and sem 5?'))).toEqual(['count', 'students', 'Semester: 5']);
  });

  test('asks when a name fits in part and another department has only its initials', async () => {
    simulator.data.departments[0]!.name = 'CSE';
    const { plan } = await connect();
    expect(brief(await plan('how many students in computer science'))).toContain('could be any of 2');
  });

  test('follows up', async () => {
    const { plan } = await connect();
    for (const [question, expected] of [
      ['how many students in CSE', ['count', 'students', CSE]],
      ['how many students in IT', ['count', 'students', IT]],
      ['and in ECE?', ['count', 'students', ECE]],
      ['what about girls?', expect.stringContaining('girls')],
      ['which of them are in semester 5?', ['list', 'students', ECE, 'Semester: 5']],
      ['how many?', ['count', 'students', ECE, 'Semester: 5']],
      ['what about my department?', ['count', 'students', 'Semester: 5', CSE]],
      ['what about faculties?', expect.stringContaining('no field "semester"')],
      ['how many faculties are there', ['count', 'faculties']],
      ['那ECE呢', ['count', 'faculties', ECE]],
      ['list them', ['list', 'faculties', ECE]],
    ] as const)
      expect([question, brief(await plan(question))]).toEqual([question, expected]);
  });
});

describe.each(PROFILES)('under Nova %i', (profile) => {
  beforeEach(() => void (simulator.profile = profile));
  const connectMe = () => connect({ replies: [simulator.student().roll_no], now: Date.now() });

  test('joins my class to the active mappings of this year, and names the year', async () => {
    const { plan, forms } = await connectMe();
    for (const question of [
      'Faculties teaching me',
      'WHO TEACHES ME',
      'my teachers',
      'facultys teching me this sem',
      '教我的老师有哪些',
    ]) {
      const { work, notes } = await plan(question);
      expect(work.kind).toBe('teachers');
      expect(work.source.conditions).toEqual([
        { field: 'student_department_id', is: ['1'] },
        { field: 'student_semester', is: ['5'] },
        { field: 'status', is: ['Active'] },
        { field: 'academic_years', is: [String(CURRENT_YEAR_ID)] },
      ]);
      expect(notes.at(-1)!.en).toMatch(/academic year is taken to be \d{4}-\d{4}/);
    }
    expect(forms).toHaveLength(profile === 3 ? 1 : 0);
  });

  test('finds no achievements for a student who has none', async () => {
    simulator.data[LOGGERS].length = 0;
    const { plan, portal } = await connectMe();
    expect(await portal.count((await plan('how many approved achievements do i have')).work.source)).toBe(0);
  });

  test('narrows my reports through the logger', async () => {
    const { work } = await (await connectMe()).plan('my paper presentation record');
    expect(work.source.within).toMatchObject({
      field: 'student_achievement_loggers',
      source: { resource: LOGGERS, conditions: [{ field: 'students', is: [String(STUDENTS.demo)] }] },
    });
  });

  test.each([
    ['how many students in CSE', undefined],
    [
      'How crowded is CSE these days?',
      { kind: 'count', resource: 'students', where: [{ field: 'department', value: 'CSE' }] },
    ],
  ])('plans and counts "%s" in 3 requests', async (question, model) => {
    const { plan, portal } = await connect();
    expect(await portal.count((await plan(question, { model })).work.source)).toBe(812);
    expect(simulator.requests.length).toBeLessThanOrEqual(3);
  });
});

describe('when the portal does not say who I am', () => {
  beforeEach(() => void (simulator.profile = 3));

  test("offers the matches for the wiki's name, once", async () => {
    const id = String(STUDENTS.secondNamesake);
    const { plan, forms } = await connect({ wikiUserName: 'Kavin_Twinson', replies: [id] });
    await plan('my achievements');
    expect((await plan('who am I')).work.id).toBe(id);
    expect(forms.map(({ fields }) => fields[0].options.length)).toEqual([3]);
  });

  test("shows nobody's rows after a wrong roll number, or none", async () => {
    const { plan } = await connect({ replies: ['XX1', null] });
    expect(brief(await plan('my achievements'))).toContain('"XX1"');
    expect(brief(await plan('my achievements'))).toContain('which student you are');
  });
});

describe("the caller's own path and item", () => {
  test.each(['library-books', '/nova-api/library-books'])('takes %s', async (path) => {
    expect(brief(await planned('how many are there?', { path }))).toEqual(['count', 'library-books']);
  });

  test.each(['payroll', 'students/601', '/nova-api/students?search=a', '../students', '/nova/students'])(
    'refuses %s with no request',
    async (path) => {
      await expect(planned('list them', { path })).rejects.toMatchObject({ kind: 'bad_input' });
      expect(simulator.requests).toEqual([]);
    },
  );

  test('narrows to an item, but only to one that is listed', async () => {
    const { plan } = await connect();
    expect((await plan('summarise this', { path: 'faculties', itemId: '7' })).work).toMatchObject({
      kind: 'details',
      id: '7',
    });
    expect((await plan('what is her email')).work).toMatchObject({ id: '7', fields: ['email'] });
    expect(brief(await plan('details', { path: 'faculties', itemId: '99999' }))).toContain('no record');
    expect(simulator.requests.map(({ path }) => path)).not.toContain('/nova-api/faculties/99999');
  });
});

describe('with a model', () => {
  const counting = (resource: string, field: string, value: unknown, op?: string) => ({
    model: { kind: 'count', resource, where: [{ field, op, value }] },
  });

  test('calls it only for what the rules cannot read, and shows it the fields of a discovered resource', async () => {
    const { plan, prompts } = await connect();
    const given = counting('library-books', 'copies', 3, 'at_least');
    expect((await plan('how many students in CSE', given)).mode).toBe('rules');
    expect((await plan('my attendance', given)).work.kind).toBe('none');
    expect(prompts).toEqual([]);
    const { mode, work } = await plan('how many library books are well stocked', given);
    expect([mode, work.source.conditions]).toEqual(['model', [{ field: 'copies', from: 3 }]]);
    expect(prompts).toEqual([expect.stringContaining('lendable (boolean)')]);
  });

  test.each([
    [counting('students', 'gender', 'female'), /no field "gender". It has: .*Department/],
    [counting(EVENTS, 'location', 'Chennai'), /no "Chennai" under Location. It has: .*ONLINE/],
    [counting(EVENTS, 'start_date', 'soon'), 'cannot read "soon"'],
    [counting(EVENTS, 'status', 3, 'above'), 'cannot be compared'],
    [counting('payroll', 'year', 2026), 'No known resource'],
    [{ model: { kind: 'count', resource: 'faculties', mine: true } }, 'cannot tell which records'],
    [{ model: { kind: 'details', name: 'Asha Demostudent', fields: ['phone'] } }, 'no field "phone"'],
    [{ model: { kind: 'none' } }, 'No known resource'],
  ])('never turns %j into a figure', async (given, reason) => {
    expect(brief(await planned('how many of the odd kind', given))).toMatch(reason);
  });

  test.each([
    ['how crowded is CSE in its PG wing', counting('students', 'department', 'CSE'), '"PG"'],
    ['how busy is next month with contests', counting(EVENTS, 'category', 'contest'), '"next month"'],
    ['how long were my entries on average', { model: { kind: 'compute', resource: LOGGERS } }, '"my"'],
  ])('refuses a plan for "%s" that drops a condition', async (question, given, words) => {
    expect(brief(await planned(question, given))).toContain(`left out ${words}`);
  });

  test('resolves each side of a join', async () => {
    const join = [{ resource: 'student-paper-presentation-reports', mine: true }];
    const { work } = await planned('my entries with no report', {
      model: { kind: 'compute', resource: LOGGERS, mine: true, join },
    });
    expect(work.sources.map(({ wording }: any) => wording[0].en)).toEqual([ME, ME]);
  });

  test('falls back to the rules when it fails, and says so', async () => {
    const plan = await planned('how many active periodical tests', {
      model: { failure: { en: 'Down.', zh: '故障。' } },
    });
    expect(brief(plan)).toEqual(['count', 'periodical-statuses', 'Status: Active']);
    expect(plan).toMatchObject({
      mode: 'rules',
      notes: [{ en: expect.stringContaining('The model failed') }],
    });
  });
});
