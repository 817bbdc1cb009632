import { DateTime } from 'luxon';
import { CURRENT_YEAR_ID, type NovaSimulator, STUDENTS } from './college.js';

/** What an answer's first result has to hold. */
export interface Truth {
  count?: number;
  /** The records listed, in any order. */
  ids?: number[];
  /** The records listed, in this order. */
  ranking?: number[];
  /** The whole table, in any order. */
  rows?: unknown[][];
  /** Its first column, in any order. */
  names?: string[];
  /** What the answer's text has to say. */
  says?: string[];
}

export interface Question {
  text: string;
  source: string;
  truth: Truth;
  /** What the scripted model replies, call by call. Without it, there is no model. */
  script?: (object | string)[];
}

export const EVENTS = 'student-activity-masters';
export const ACHIEVEMENTS = 'student-achievement-loggers';
export const MAPPINGS = 'academic-course-faculty-mappings';
const PAPERS = 'student-paper-presentation-reports';

export const idsOf = (rows: { id: number }[]) => rows.map(({ id }) => id);
const count = (rows: unknown[]) => ({ count: rows.length });
const list = (rows: { id: number }[]) => ({ ids: idsOf(rows) });

function tally<Row>(rows: Row[], labelOf: (row: Row) => unknown) {
  const labels = rows.map(labelOf);
  return {
    rows: [...new Set(labels)].map((label) => [label, labels.filter((each) => each === label).length]),
  };
}

export function teachersOf(nova: NovaSimulator, studentId: number): Truth {
  const { data } = nova;
  const student = nova.student(studentId);
  const classes = data[MAPPINGS].filter(
    (each) =>
      each.academic_years === CURRENT_YEAR_ID &&
      each.status === 'Active' &&
      each.student_semester === student.semester &&
      each.student_department_id.includes(String(student.department)),
  );
  const teachers = data.faculties.filter(({ id }) => classes.some((each) => each.faculties === id));
  return { names: teachers.map(({ name }) => name), says: [data['academic-years'].at(-1)!.name] };
}

/** Asked by the demo student. Every answer is computed here from the simulator's rows, with none of Atrium's code. */
export function questionsAbout(nova: NovaSimulator): Question[] {
  const { data, today } = nova;
  const { students, faculties, departments, [EVENTS]: events } = data;
  const me = nova.student();
  const other = nova.student(STUDENTS.other);

  const departmentName = (id: number | null) => departments.find((each) => each.id === id)!.name;
  const inDepartment = <Row extends { department: number }>(rows: Row[], name: string) =>
    rows.filter((row) => departmentName(row.department) === name);
  const cse = inDepartment(students, 'Computer Science and Engineering');
  const mechanical = inDepartment(students, 'Mechanical Engineering');
  const civil = inDepartment(students, 'Civil Engineering');
  const biotech = inDepartment(students, 'Biotechnology');

  const now = DateTime.fromISO(today);
  const starting = (from: DateTime, to: DateTime) =>
    events.filter(({ start_date }) => start_date >= from.toISODate()! && start_date <= to.toISODate()!);
  const during = (unit: 'week' | 'month', offset: number) => {
    const day = now.plus({ [unit]: offset });
    return starting(day.startOf(unit), day.endOf(unit));
  };
  const [from, to] = [now.minus({ days: 200 }), now.minus({ days: 160 })];
  const isCompetition = (row: { event_category: string }) => row.event_category === 'Competition';
  const isActive = (row: { status: string }) => row.status === 'Active';
  const derby = events.find(({ event_name }) => event_name === 'KESTREL DRONE DERBY')!;

  const mine = data[ACHIEVEMENTS].filter((entry) => entry.students === me.id);
  const myOwn = <Row extends { owner: number }>(rows: Row[]) => rows.filter(({ owner }) => owner === me.id);
  const myPaperEntries = mine.filter((entry) => entry.event_category === 'Paper Presentation');
  const myFeedback = data['academic-feedbacks'].filter((row) => row.students === me.id);
  const teacher = faculties[16]!;

  const about = (source: string, ...asked: [string, Truth, ...(object | string)[]][]) =>
    asked.map(([text, truth, ...script]) => ({ text, source, truth, ...(script.length > 0 && { script }) }));

  return [
    ...about(
      'students',
      ['How many students are there?', count(students)],
      ['How many students are in Computer Science and Engineering?', count(cse)],
      ['how many studnets in CSE', count(cse)],
      ['number of students in ECE dept', count(inDepartment(students, departmentName(3)))],
      ['How many students are in IT?', count(inDepartment(students, 'Information Technology'))],
      ['no of students in mechanical enginering', count(mechanical)],
      ['CSE 有多少学生？', count(cse)],
      ['List all students in CSE', list(cse)],
      ['show me the biotech students', list(biotech)],
      ['list civil students in semester 5', list(civil.filter(({ semester }) => semester === 5))],
      ['How many 3rd sem students are there in CSE?', count(cse.filter(({ semester }) => semester === 3))],
      [
        'How many PG students are there?',
        count(students.filter(({ degree_level }) => degree_level === 'pg')),
      ],
      [`how many students in batch ${me.batch}`, count(students.filter(({ batch }) => batch === me.batch))],
      ['How many students are in my department?', count(cse)],
      ['How many students in each department?', tally(students, (row) => departmentName(row.department))],
      ['Who is Ravi Otherstudent?', { ...list([other]), says: [other.roll_no] }],
      [`details of ${other.roll_no}`, { ...list([other]), says: [other.name] }],
      ["what's the email of ravi otherstudent", { says: [other.email] }],
      [
        'Is mechanical bigger than civil, headcount wise?',
        tally([...mechanical, ...civil], (row) => departmentName(row.department)),
        {
          kind: 'count',
          resource: 'students',
          where: [{ field: 'department', value: ['mechanical', 'civil'] }],
          group_by: 'department',
        },
      ],
      [
        'What percentage of biotech is doing a masters?',
        {
          rows: [
            [
              Math.round(
                (1000 * biotech.filter((row) => row.degree_level === 'pg').length) / biotech.length,
              ) / 10,
            ],
          ],
        },
        { kind: 'compute', resource: 'students', where: [{ field: 'department', value: 'biotech' }] },
        `SELECT round(100.0 * count(*) FILTER (degree_level = 'PG') / count(*), 1) AS percent FROM students`,
      ],
    ),
    ...about(
      'faculties',
      ['How many faculties are in Civil Engineering?', count(inDepartment(faculties, 'Civil Engineering'))],
      ['list the faculty of EEE', list(inDepartment(faculties, departmentName(4)))],
      [
        'how many associate professors are there',
        count(faculties.filter(({ designation }) => designation === 'Associate Professor')),
      ],
      [`Tell me about ${teacher.name}`, { ...list([teacher]), says: [teacher.employee_id] }],
    ),
    ...about('departments', ['What departments are there?', list(departments)]),
    ...about(
      MAPPINGS,
      ['Faculties teaching me', teachersOf(nova, me.id)],
      ['who are my teachers?', teachersOf(nova, me.id)],
      ['facultys teching me this sem', teachersOf(nova, me.id)],
      ['哪些老师教我？', teachersOf(nova, me.id)],
    ),
    ...about('periodical-statuses', [
      'Which periodical tests are active?',
      list(data['periodical-statuses'].filter(isActive)),
    ]),
    ...about(
      EVENTS,
      ['How many events are there?', count(events)],
      ['How many active events are there?', count(events.filter(isActive))],
      ['How many competitions are there in total?', count(events.filter(isCompetition))],
      [
        'How many competitions are open next month?',
        count(during('month', 1).filter(isCompetition).filter(isActive)),
      ],
      ['下个月有多少比赛？', count(during('month', 1).filter(isCompetition))],
      ['events starting next week', list(during('week', 1))],
      [
        'list online compititions this month',
        list(during('month', 0).filter((event) => isCompetition(event) && event.location === 'ONLINE')),
      ],
      [
        'How many international paper presentations were there last month?',
        count(
          during('month', -1).filter(
            (event) =>
              event.event_category === 'Paper Presentation' && event.event_level === 'Inter National',
          ),
        ),
      ],
      [`How many events start between ${from.toISODate()} and ${to.toISODate()}?`, count(starting(from, to))],
      [
        'how many upcoming events in Chennai',
        count(events.filter((event) => event.start_date >= today && event.organizer.includes('CHENNAI'))),
      ],
      ['count of events next month by category', tally(during('month', 1), (event) => event.event_category)],
      ['Tell me about Kestrel Drone Derby', { ...list([derby]), says: [derby.event_code] }],
      [`details of event ${derby.event_code}`, { ...list([derby]), says: [derby.event_name] }],
      [
        'Which event has drawn the biggest crowd ever?',
        { ranking: idsOf(events.toSorted((a, b) => b.applied_count - a.applied_count).slice(0, 1)) },
        { kind: 'list', resource: EVENTS, order_by: 'applied_count', descending: true, limit: 1 },
      ],
      [
        "Can I still squeeze into anything next week? Skip what's full",
        {
          names: during('week', 1)
            .filter((event) => isActive(event) && event.applied_count < event.maximum_count)
            .map((event) => event.event_code),
        },
        {
          kind: 'compute',
          resource: EVENTS,
          where: [
            { field: 'start_date', value: 'next week' },
            { field: 'status', value: 'open' },
          ],
        },
        'SELECT event_code, balance_count FROM student_activity_masters WHERE balance_count > 0',
      ],
      [
        'Add up the sign-ups across everything held last month',
        { count: during('month', -1).reduce((sum, event) => sum + event.applied_count, 0) },
        { kind: 'compute', resource: EVENTS, where: [{ field: 'start_date', value: 'last month' }] },
        'SELECT sum(applied_count) AS applications FROM student_activity_masters',
      ],
    ),
    ...about(
      ACHIEVEMENTS,
      ['my achievements', list(mine)],
      ['my acheivements', list(mine)],
      ['show my partcipation', list(mine)],
      ['我的成就', list(mine)],
      [
        'How many of my achievements are approved?',
        count(mine.filter(({ iqac_verification }) => iqac_verification === 'Approved')),
      ],
      ['how many competitions have I participated in', count(mine.filter(isCompetition))],
      [
        'What were the last three things I went to?',
        { ranking: idsOf(mine.toSorted((a, b) => b.from_date.localeCompare(a.from_date)).slice(0, 3)) },
        {
          kind: 'list',
          resource: ACHIEVEMENTS,
          mine: true,
          order_by: 'from_date',
          descending: true,
          limit: 3,
        },
      ],
      [
        'Which of my paper presentation entries still have no report?',
        list(
          myPaperEntries.filter(
            ({ id }) => !data[PAPERS].some((row) => row.student_achievement_loggers === id),
          ),
        ),
        {
          kind: 'compute',
          resource: ACHIEVEMENTS,
          mine: true,
          where: [{ field: 'event_category', value: 'paper presentation' }],
          join: [{ resource: PAPERS, mine: true }],
        },
        `SELECT id, from_date FROM student_achievement_loggers
         WHERE id NOT IN (SELECT student_achievement_loggers_id FROM student_paper_presentation_reports)`,
      ],
    ),
    ...about(PAPERS, ['my paper presentation record', list(myOwn(data[PAPERS]))]),
    ...about('internship-reports', ['show my internships', list(myOwn(data['internship-reports']))]),
    ...about('student-online-courses', [
      'how many online courses have I done?',
      count(myOwn(data['student-online-courses'])),
    ]),
    ...about('academic-feedbacks', [
      'On average, how happy was I with my courses?',
      {
        count: myFeedback.reduce((sum, row) => sum + row.overall_satisfication_level, 0) / myFeedback.length,
      },
      { kind: 'compute', resource: 'academic-feedbacks', mine: true },
      'SELECT avg(overall_satisfication_level) AS satisfaction FROM academic_feedbacks',
    ]),
    ...about(
      'library-books',
      ['How many library books are there?', count(data['library-books'])],
      [
        'Got any sci-fi I could borrow?',
        list(data['library-books'].filter((book) => book.genre === 'sf' && book.lendable)),
        {
          kind: 'list',
          resource: 'library-books',
          where: [
            { field: 'genre', value: 'Science Fiction' },
            { field: 'lendable', value: true },
          ],
        },
      ],
    ),
  ];
}
