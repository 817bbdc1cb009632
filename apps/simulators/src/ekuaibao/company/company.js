import { createHash } from 'node:crypto';
import { makeCities } from './cities.js';
import { makeDepartments, makeStaff } from './people.js';
import { makeArchiveItems, makeBusinessObjects, makeCurrencies, makePayees } from './records.js';
import { makeFeeTypes, makeTemplates } from './templates.js';
/** A made-up company. Each simulator has a copy of its own, which a test may change. */
export class Company {
  constructor() {
    this.departments = makeDepartments();
    this.staff = makeStaff(this.departments);
    this.archiveItems = makeArchiveItems();
    this.businessObjects = makeBusinessObjects();
    this.payees = makePayees();
    this.currencies = makeCurrencies();
    this.cities = makeCities();
    this.templates = makeTemplates(this.departments);
    this.feeTypes = makeFeeTypes();
    this.attachments = [];
  }
  employee(id) {
    return this.staff.find((staff) => staff.id === id);
  }
  /** A department's id, then those above it. */
  lineage(departmentId) {
    const department = this.departments.find(({ id }) => id === departmentId);
    return department ? [department.id, ...this.lineage(department.parentId)] : [];
  }
  sees(staff, visibility) {
    if (visibility.fullVisible || visibility.staffs?.includes(staff.id)) return true;
    return staff.departments
      .flatMap((id) => (visibility.departmentsIncludeChildren ? this.lineage(id) : [id]))
      .some((id) => visibility.departments?.includes(id));
  }
}
export function versionedId({ id, version }) {
  return `${id}:${createHash('sha1').update(`${id}/${version}`).digest('hex')}`;
}
/** Oldest first. */
export function everyVersionedId({ id, version }) {
  return Array.from({ length: version }, (_, index) => versionedId({ id, version: index + 1 }));
}
/** A fee type has one form for requisitions, and another for claims. */
export function lineForm(feeType, type) {
  return { ...feeType, id: `${feeType.id}:${type}` };
}
