import { DateTime } from 'luxon';
import { hasRows } from '../tenant/template.js';
import type { Draft, DraftContext } from './draft.js';
import {
  asEntry,
  headPlaces,
  type Place,
  placesInRow,
  placesOf,
  put,
  rowsOf,
  slotAt,
  typeField,
  typeOf,
} from './places.js';
import { unlessDown } from './values/outage.js';
import { referenceTo, type Value } from './values/value.js';

/** Fills only what has no slot, so a name in doubt and a value that was cleared never fall back to a default. */
export async function fillDefaults(draft: Draft, context: DraftContext): Promise<void> {
  fillRows(draft);
  const head = headPlaces(draft);
  const day = DateTime.fromMillis(context.now, { zone: context.timeZone }).toFormat('yyyy-MM-dd');
  const date = head.find(({ field }) => field.name === 'requisitionDate' && field.kind === 'date');
  fill(date, { kind: 'date', day });

  const department = ownDepartment(head);
  if (department && !slotAt(department)) {
    const { directory, employee } = context;
    const id = employee.departmentId;
    // In an outage its id has to do for its name. A department that is disabled is asked for.
    const found = await unlessDown(directory.byId({ of: 'department' }, id).then((entry) => ({ entry })));
    const { entry } = found ?? { entry: asEntry({ id, name: id }) };
    if (entry) fill(department, referenceTo(entry));
  }

  const places = placesOf(draft);
  for (const place of places) {
    if (place.field.kind === 'switch' && place.required) fill(place, { kind: 'switch', on: false });
  }
  attach(draft, places);
}

function fill(place: Place | undefined, value: Value): void {
  if (place && !slotAt(place)) put(place, { origin: 'default', words: [], value });
}

/** An optional department of the tenant's own, such as one that assists, is not the employee's by default. */
function ownDepartment(head: Place[]): Place | undefined {
  const departments = head.filter(
    ({ field }) => field.kind === 'reference' && field.source.of === 'department',
  );
  return (
    departments.find(({ name }) => name === 'expenseDepartment') ??
    departments.find(({ required }) => required)
  );
}

export function fillRows(draft: Draft): void {
  for (const field of draft.template.fields.filter(hasRows)) {
    const isRequired = field.required || draft.demanded.includes(field.name);
    if (isRequired && field.rowTypes.length > 0 && rowsOf(draft, field).length === 0)
      draft.rows[field.name] = [{}];

    const { entries } = typeField(field);
    for (const [index, row] of rowsOf(draft, field).entries()) {
      const places = placesInRow(draft, field, row, index);
      if (entries.length === 1) fill(places[0], referenceTo(...entries));
      // Every row of a business object needs a name, which nobody would think to say.
      const name = places.find((place) => /^E_.+_name$/.test(place.field.name));
      const type = typeOf(field, row);
      if (type && name && (slotAt(name)?.origin ?? 'default') === 'default') {
        put(name, { origin: 'default', words: [], value: { kind: 'text', text: type.name } });
      }
    }
  }
}

function attach(draft: Draft, places: Place[]): void {
  const holders = places.filter(({ field }) => field.kind === 'attachments');
  const holder = holders.find(({ required }) => required) ?? holders[0];
  if (!holder || draft.attachments.length === 0 || holders.some(slotAt)) return;
  put(holder, { origin: 'attached', words: [], value: referenceTo(...draft.attachments.map(asEntry)) });
}
