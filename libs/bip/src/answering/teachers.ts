import { sqlName } from '@app/core';
import { formatNumber } from '@app/figures';
import type { Source } from '../planning/plan.js';
import type { Desk, Draft } from './desk.js';
import { foundNothing } from './found.js';
import { groupsOf } from './groups.js';
import { textOnly, withTable } from './markdown.js';
import { selectRecords } from './records.js';
import { columnOf, idsBehind } from './table.js';
import { missingField } from './wording.js';

const FACULTY = 'faculties';
const COURSE = 'academic_courses';

/** The faculties of some course mappings, each with their courses. */
export async function listTeachers(desk: Desk, source: Source): Promise<Draft> {
  const { language } = desk.task;
  const table = await desk.fetch(source);
  if (table.rows.length === 0) {
    await selectRecords(desk, table);
    return foundNothing(desk, source);
  }
  const [faculty, course] = [columnOf(table, FACULTY), columnOf(table, COURSE)];
  if (!faculty || !course)
    return textOnly(missingField(faculty ? COURSE : FACULTY, table.resource)[language], false);

  const ids = idsBehind(table, faculty);
  const related = faculty.field?.related;
  const { select, from, groupBy } = groupsOf(table, faculty);
  const courses = `string_agg(DISTINCT ${sqlName(course.name)}, '; ' ORDER BY ${sqlName(course.name)})`;
  const assigned = `FROM ${from}\nWHERE ${sqlName(faculty.name)} IS NOT NULL\nGROUP BY ${groupBy}`;
  const teachers = await desk.run(
    `SELECT ${select}, ${courses} AS ${sqlName(course.label)}\n${assigned}\nORDER BY ${groupBy}`,
    (cells) => {
      const id = cells.length > 2 ? cells[1] : ids?.cells[faculty.cells.indexOf(cells[0]!)];
      return related && id ? desk.portal.pageUrl(related, String(id)) : null;
    },
  );

  const unassigned = new Set(course.cells.filter((_, at) => faculty.cells[at] === null));
  if (unassigned.size > 0) {
    const names = [...unassigned].join('; ');
    desk.remarks.push({ en: `No faculty is named for: ${names}.`, zh: `以下课程未指定教师：${names}。` });
  }
  const number = `**${formatNumber(teachers.rowCount)}**`;
  const lead =
    teachers.rowCount > 1
      ? { en: `${number} faculty members teach these courses:`, zh: `共有 ${number} 位教师讲授以下课程：` }
      : { en: 'The faculty and their courses:', zh: '授课教师及其课程：' };
  return withTable(desk, lead[language], teachers);
}
