import {
  type Achievement,
  activeStudents,
  makeAchievements,
  ONLINE_COURSES,
  type Owned,
  Paperwork,
  type Report,
  SSIGS,
} from './achievements.js';
import { academicYearOf, addDays, morningOf } from './calendar.js';
import { Chance, named, numbered, times } from './chance.js';
import { type Event, makeEvents, SPECIAL_LABS } from './events.js';
import {
  DEPARTMENTS,
  type Faculty,
  makeFaculties,
  makeStudents,
  type Student,
  STUDENT_STATUSES,
} from './people.js';
import {
  COURSES,
  type Feedback,
  makeFeedbacks,
  makeMappings,
  makeYears,
  type Mapping,
  type Periodical,
  PERIODICALS,
} from './teaching.js';

type Named = { id: number; name: string };
type Book = Named & { genre: string; copies: number; lendable: boolean; acquired_at: string };

/** The rows of each resource, oldest first. A relation holds the related row's id. */
export interface College {
  students: Student[];
  faculties: Faculty[];
  departments: Named[];
  'academic-course-faculty-mappings': Mapping[];
  'academic-feedbacks': Feedback[];
  'periodical-statuses': Periodical[];
  'student-activity-masters': Event[];
  'student-achievement-loggers': Achievement[];
  'student-paper-presentation-reports': Report[];
  'student-project-competition-reports': Report[];
  'student-technical-competition-reports': Report[];
  'internship-reports': Report[];
  'student-online-courses': Report[];
  'student-project-implementation-details': Report[];
  'student-project-details': Owned[];
  'internship-trackers': Owned[];
  'academic-years': Named[];
  'academic-courses': Named[];
  'student-statuses': Named[];
  'branch-masters': Named[];
  'special-labs': Named[];
  'online-courses': Named[];
  ssigs: Named[];
  users: Named[];
  /** BIP has nothing like it, so a client can know it only by discovery. */
  'library-books': Book[];
}

export type UriKey = keyof College;
export type Row = { id: number } & Record<string, unknown>;

export const GENRES = { sf: 'Science Fiction', ref: 'Reference', bio: 'Biography' };

export function makeCollege(today: string): College {
  const students = makeStudents(academicYearOf(today));
  const faculties = makeFaculties();
  const mappings = makeMappings(today, faculties);
  const events = makeEvents(today);
  const active = activeStudents(students);
  const achievements = makeAchievements(today, active, events);
  const paperwork = new Paperwork(today, active, achievements);
  // A copy, so that a test which changes one college leaves the shared lists alone.
  return structuredClone({
    students,
    faculties,
    departments: named(...DEPARTMENTS.map(({ name }) => name)),
    'academic-course-faculty-mappings': mappings,
    'academic-feedbacks': makeFeedbacks(students, mappings),
    'periodical-statuses': PERIODICALS,
    'student-activity-masters': events,
    'student-achievement-loggers': achievements,
    'student-paper-presentation-reports': paperwork.papers(),
    'student-project-competition-reports': paperwork.projectContests(),
    'student-technical-competition-reports': paperwork.technicalContests(),
    'internship-reports': paperwork.internships(),
    'student-online-courses': paperwork.certificates(),
    'student-project-implementation-details': paperwork.projectLogs(),
    'student-project-details': paperwork.parents('Project'),
    'internship-trackers': paperwork.parents('Internship'),
    'academic-years': makeYears(today),
    'academic-courses': COURSES,
    'student-statuses': STUDENT_STATUSES,
    'branch-masters': named(...DEPARTMENTS.map(({ name }) => `B.E. ${name}`)),
    'special-labs': SPECIAL_LABS,
    'online-courses': ONLINE_COURSES,
    ssigs: SSIGS,
    users: named('Portal Admin'),
    'library-books': makeBooks(today),
  });
}

function makeBooks(today: string): Book[] {
  const chance = new Chance(501);
  return numbered(
    times(137, (index) => ({
      name: `Imaginary Volume ${index + 1}`,
      genre: chance.pick(Object.keys(GENRES)),
      copies: chance.between(1, 12),
      lendable: !chance.oneIn(4),
      acquired_at: morningOf(addDays(today, -chance.between(1, 900))),
    })),
  );
}
