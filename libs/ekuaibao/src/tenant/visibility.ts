import type { Visibility } from '../api/rows.js';
import type { Employee } from './directory.js';
import { lineages } from './lineage.js';
import type { Listing } from './listing.js';

export type MaySee = (visibility: Visibility) => boolean;

export function sightOf(employee: Employee, departments: Listing[]): MaySee {
  const lineOf = lineages(departments.map(({ entry, parentId = '' }) => ({ id: entry.id, parentId })));
  const own = new Set(employee.departmentIds);
  const above = new Set(employee.departmentIds.flatMap(lineOf).map(({ id }) => id));
  return (visibility) =>
    !visibility ||
    visibility.fullVisible ||
    visibility.staffs.includes(employee.id) ||
    visibility.roles.some((id) => employee.roleIds?.includes(id)) ||
    visibility.departments.some(
      (id) => own.has(id) || (visibility.departmentsIncludeChildren && above.has(id)),
    );
}
