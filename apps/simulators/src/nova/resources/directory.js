import { academicYearOf, todayAtCollege } from '../college/calendar.js';
import { times } from '../college/chance.js';
import { GENRES } from '../college/college.js';
import { DEPARTMENTS, DESIGNATIONS } from '../college/people.js';
import { RATINGS, SEMESTERS } from '../college/teaching.js';
import { belongsTo, field, fields, labelledSelect, optionsOf, select, selectFilter } from './resource.js';
const DEPARTMENT_OPTIONS = DEPARTMENTS.map(({ id, name }) => ({ label: name, value: id }));
const BATCHES = times(6, (index) => academicYearOf(todayAtCollege()) - index);
const STATUSES = ['Active', 'Inactive'];
export function lookup(label, rest = {}) {
  return { label, fields: fields('Text', 'name'), search: ['id', 'name'], ...rest };
}
export const departments = lookup('Departments', {
  fields: [
    field('Text', 'name'),
    field('HasMany', 'students', { related: 'students', foreignKey: 'department' }),
  ],
});
export const students = {
  label: 'Students',
  title: (row) => `${String(row.roll_no)} - ${String(row.name)}`,
  fields: [
    ...fields('Text', 'name', 'roll_no', 'enroll_no', 'email'),
    belongsTo('department', 'departments'),
    select('batch', BATCHES),
    field('Number', 'semester'),
    labelledSelect('degree_level', { ug: 'UG', pg: 'PG' }),
    belongsTo('student_statuses', 'student-statuses', 'Student Status'),
    belongsTo('branch_masters', 'branch-masters', 'Branch'),
  ],
  search: ['id', 'name', 'roll_no', 'email'],
  filterable: [
    ...['name', 'student_statuses', 'enroll_no', 'roll_no', 'email'],
    ...['batch', 'degree_level', 'department', 'branch_masters'],
  ],
  nova3Filters: [selectFilter('department', DEPARTMENT_OPTIONS)],
};
export const faculties = {
  label: 'Faculties',
  fields: [
    ...fields('Text', 'name', 'employee_id'),
    belongsTo('department', 'departments'),
    select('designation', DESIGNATIONS),
    field('Text', 'email'),
  ],
  search: ['name', 'employee_id'],
};
export const mappings = {
  label: 'Academic Course Faculty Mappings',
  title: (row, college) =>
    [
      college['academic-courses'].find(({ id }) => id === row.academic_courses)?.name,
      college.faculties.find(({ id }) => id === row.faculties)?.name,
    ].join(' / '),
  fields: [
    belongsTo('faculties', 'faculties', 'Faculty'),
    belongsTo('academic_courses', 'academic-courses', 'Course'),
    belongsTo('academic_years', 'academic-years', 'Academic Year'),
    field('MultiSelect', 'student_department_id', {
      name: 'Student Department',
      options: DEPARTMENT_OPTIONS,
    }),
    select('student_semester', SEMESTERS),
    select('status', STATUSES),
    field('DateTime', 'created_at'),
  ],
  filterable: ['created_at'],
};
export const feedbacks = {
  label: 'Academic Feedbacks',
  fields: [
    belongsTo('students', 'students', 'Student'),
    belongsTo('academic_course_faculty_mappings', 'academic-course-faculty-mappings', 'Course And Faculty'),
    belongsTo('periodical_statuses', 'periodical-statuses', 'Periodical'),
    field('Textarea', 'faculty_message'),
    select('topic_discussions', RATINGS),
    select('course_related_activities', RATINGS),
    select('syllabus_coverage', RATINGS),
    select('overall_satisfication_level', [1, 2, 3, 4, 5]),
    field('Trix', 'general_comments'),
  ],
  owner: 'students',
};
export const periodicals = {
  label: 'Periodical Statuses',
  title: (row) => `${String(row.periodical)} - Semester ${String(row.semester)}`,
  fields: [select('periodical', ['PT1', 'PT2']), select('semester', SEMESTERS), select('status', STATUSES)],
  filterable: ['periodical', 'semester', 'status'],
  nova3Filters: [selectFilter('status', optionsOf(STATUSES))],
};
export const books = lookup('Library Books', {
  fields: [
    field('Text', 'name'),
    labelledSelect('genre', GENRES),
    field('Number', 'copies'),
    field('Boolean', 'lendable'),
    field('DateTime', 'acquired_at'),
  ],
  filterable: ['genre', 'copies', 'lendable'],
  classFilters: [
    {
      className: 'AcquiredSince',
      name: 'Acquired Since',
      component: 'date-filter',
      keeps: (row, date) => String(row.acquired_at) >= String(date),
    },
    {
      className: 'Stock',
      name: 'Stock',
      component: 'boolean-filter',
      options: [{ label: 'Last copy', value: 'last' }],
      keeps: (row, ticked) => !ticked.last || row.copies === 1,
    },
  ],
});
