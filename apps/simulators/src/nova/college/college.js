import { activeStudents, makeAchievements, ONLINE_COURSES, Paperwork, SSIGS } from './achievements.js';
import { academicYearOf, addDays, morningOf } from './calendar.js';
import { Chance, named, numbered, times } from './chance.js';
import { makeEvents, SPECIAL_LABS } from './events.js';
import { DEPARTMENTS, makeFaculties, makeStudents, STUDENT_STATUSES } from './people.js';
import { COURSES, makeFeedbacks, makeMappings, makeYears, PERIODICALS } from './teaching.js';
export const GENRES = { sf: 'Science Fiction', ref: 'Reference', bio: 'Biography' };
export function makeCollege(today) {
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
function makeBooks(today) {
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
