import * as activities from './activities.js';
import * as directory from './directory.js';
import { belongsTo, field } from './resource.js';
const { lookup } = directory;
const OWNED = {
  fields: [field('Text', 'name'), belongsTo('students', 'students', 'Student')],
  owner: 'students',
};
export const RESOURCES = {
  students: directory.students,
  faculties: directory.faculties,
  departments: directory.departments,
  'academic-course-faculty-mappings': directory.mappings,
  'academic-feedbacks': directory.feedbacks,
  'periodical-statuses': directory.periodicals,
  'student-activity-masters': activities.events,
  'student-achievement-loggers': activities.achievements,
  'student-paper-presentation-reports': activities.papers,
  'student-project-competition-reports': activities.projectContests,
  'student-technical-competition-reports': activities.technicalContests,
  'internship-reports': activities.internships,
  'student-online-courses': activities.certificates,
  'student-project-implementation-details': activities.projectLogs,
  'student-project-details': lookup('Student Project Details', OWNED),
  'internship-trackers': lookup('Internship Trackers', OWNED),
  'academic-years': lookup('Academic Years'),
  'academic-courses': lookup('Academic Courses'),
  'student-statuses': lookup('Student Statuses'),
  'branch-masters': lookup('Branch Masters'),
  'special-labs': lookup('Special Labs'),
  'online-courses': lookup('Online Courses'),
  ssigs: lookup('Ssigs'),
  users: lookup('Users', { forbidden: true }),
  'library-books': directory.books,
};
export const URI_KEYS = Object.keys(RESOURCES);
export function titleOf(key, row, college) {
  return RESOURCES[key].title?.(row, college) ?? (typeof row.name === 'string' ? row.name : String(row.id));
}
export function singularLabel(key) {
  return RESOURCES[key].label.replace(/ies$/, 'y').replace(/(?<=us)es$|s$/, '');
}
