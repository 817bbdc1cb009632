import { createHash } from 'node:crypto';
import { makeCities } from './cities.js';
import { makeDepartments, makeStaff, type Staff, type Visibility } from './people.js';
import { makeArchiveItems, makeBusinessObjects, makeCurrencies, makePayees } from './records.js';
import { makeFeeTypes, makeTemplates, type Versioned } from './templates.js';

export interface Attachment {
  key: string;
  fileId: string;
  fileName: string;
  bytes: Buffer;
}

/** A made-up company. Each simulator has a copy of its own, which a test may change. */
export class Company {
  readonly departments = makeDepartments();
  readonly staff = makeStaff(this.departments);
  readonly archiveItems = makeArchiveItems();
  readonly businessObjects = makeBusinessObjects();
  readonly payees = makePayees();
  readonly currencies = makeCurrencies();
  readonly cities = makeCities();
  readonly templates = makeTemplates(this.departments);
  readonly feeTypes = makeFeeTypes();
  readonly attachments: Attachment[] = [];

  employee(id: unknown): Staff | undefined {
    return this.staff.find((staff) => staff.id === id);
  }

  /** A department's id, then those above it. */
  lineage(departmentId: string): string[] {
    const department = this.departments.find(({ id }) => id === departmentId);
    return department ? [department.id, ...this.lineage(department.parentId)] : [];
  }

  sees(staff: Staff, visibility: Visibility): boolean {
    if (visibility.fullVisible || visibility.staffs?.includes(staff.id)) return true;
    return staff.departments
      .flatMap((id) => (visibility.departmentsIncludeChildren ? this.lineage(id) : [id]))
      .some((id) => visibility.departments?.includes(id));
  }
}

export function versionedId({ id, version }: Pick<Versioned, 'id' | 'version'>): string {
  return `${id}:${createHash('sha1').update(`${id}/${version}`).digest('hex')}`;
}

/** Oldest first. */
export function everyVersionedId({ id, version }: Pick<Versioned, 'id' | 'version'>): string[] {
  return Array.from({ length: version }, (_, index) => versionedId({ id, version: index + 1 }));
}

/** A fee type has one form for requisitions, and another for claims. */
export function lineForm(feeType: Versioned, type: 'requisition' | 'expense'): Versioned {
  return { ...feeType, id: `${feeType.id}:${type}` };
}
