import type { Item, Payee, Staff, Visibility } from '../api/rows.js';
import { lineages } from './lineage.js';
import type { Listed } from './name-index.js';

/** A row of a directory as it is cached and stored. A disabled one is kept, to name it on an old document. */
export interface Listing extends Listed {
  active: boolean;
  parentId?: string;
  visibility?: Visibility;
}

/** Departments, archive items and the like. The label is the path, and the code too where paths repeat. */
export function listItems(items: Item[], { hasRoot = false } = {}): Listing[] {
  const lineOf = lineages(items);
  const names = repeated(items.filter(({ active }) => active).map(({ name }) => name));
  return toldApart(
    items.map(({ id, name, code, parentId, active, visibility }) => {
      const path = lineOf(id).map((item) => item.name);
      // The company heads every department's path, and says nothing unless it is all that tells two apart.
      const dropsRoot = hasRoot && path.length > (names.has(name) ? 2 : 1);
      const spellings = path.flatMap((_, at) => [path.slice(at).join('/'), path.slice(at).join('的')]);
      const label = path.slice(dropsRoot ? 1 : 0).join('/');
      return {
        entry: { id, name, label, otherNames: [code].filter(Boolean) },
        spellings,
        parentId,
        active,
        visibility,
      };
    }),
  );
}

export function listStaff(staff: Staff[], departments: Listing[]): Listing[] {
  const paths = new Map(departments.map(({ entry }) => [entry.id, entry]));
  const names = repeated(staff.filter(({ active }) => active).map(({ name }) => name));
  return toldApart(
    staff.map(({ id, name, code, nickName, defaultDepartment, active }) => {
      const department = paths.get(defaultDepartment);
      const label = department && names.has(name) ? `${name}（${department.label}）` : name;
      const places = department ? [department.name, department.label] : [];
      const spellings = places.flatMap((place) => [`${place}${name}`, `${place}的${name}`]);
      return { entry: { id, name, label, otherNames: [code, nickName].filter(Boolean) }, spellings, active };
    }),
  );
}

/** A personal account is offered to its owner alone. */
export function listPayees(payees: Payee[]): Listing[] {
  const names = repeated(payees.filter(({ active }) => active).map(({ name }) => name));
  return payees.map(({ id, name, bank, lastDigits, owner, staffId, active, visibility }) => {
    const detail = [bank, lastDigits && `尾号${lastDigits}`].filter(Boolean).join(' ');
    const label = detail && names.has(name) ? `${name}（${detail}）` : name;
    const ownerAlone = {
      fullVisible: false,
      staffs: [staffId],
      roles: [],
      departments: [],
      departmentsIncludeChildren: false,
    };
    return {
      entry: { id, name, label, otherNames: [] },
      active,
      visibility: owner === 'CORPORATION' ? visibility : ownerAlone,
    };
  });
}

function toldApart(listings: Listing[]): Listing[] {
  const labels = repeated(listings.filter(({ active }) => active).map(({ entry }) => entry.label));
  return listings.map((listing) => {
    const { label, otherNames, id } = listing.entry;
    if (!labels.has(label)) return listing;
    return { ...listing, entry: { ...listing.entry, label: `${label}（${otherNames[0] ?? id}）` } };
  });
}

function repeated(texts: string[]): Set<string> {
  const seen = new Set<string>();
  return new Set(texts.filter((text) => seen.has(text) || !seen.add(text)));
}
