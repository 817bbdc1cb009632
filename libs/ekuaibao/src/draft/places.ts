import type { Phrase } from '@app/core';
import type { Entry } from '../tenant/directory.js';
import { hasRows, type RowsField, type RowType } from '../tenant/template.js';
import type { Draft, Row, Slot, SlotField, Slots, TypeField } from './draft.js';
import { entriesOf } from './values/value.js';

/** One field of a draft, at its head or in a row. */
export interface Place {
  /** Its name in a form, such as `details.2.amount`. */
  name: string;
  /** The same for every row, such as `details.amount`. */
  key: string;
  title: Phrase;
  field: SlotField;
  required: boolean;
  /** Where its slot is kept, under the field's name. */
  slots: Slots;
  /** In a row whose type is still open: the names of the types that require it. */
  requiredFor?: string[];
  /** In a row of a list that the document can do without. */
  inOptionalRow?: boolean;
}

export function placesOf(draft: Draft): Place[] {
  return draft.template.fields.flatMap((field) =>
    hasRows(field)
      ? rowsOf(draft, field).flatMap((row, index) => placesInRow(draft, field, row, index))
      : [headPlace(draft, field)],
  );
}

export function headPlaces(draft: Draft): Place[] {
  return placesOf(draft).filter(({ slots }) => slots === draft.slots);
}

/** Until its type is known a row has the fields of every type, so that one form can ask for it all. */
export function placesInRow(draft: Draft, rows: RowsField, row: Row, index: number): Place[] {
  const type = typeOf(rows, row);
  const types = type ? [type] : rows.rowTypes;
  const fields = types.flatMap((each) => each.fields).flatMap((field) => (hasRows(field) ? [] : [field]));
  const distinct = fields.filter((field, at) => fields.findIndex(({ name }) => name === field.name) === at);

  return [typeField(rows), ...distinct].map((field) => {
    const key = `${rows.name}.${field.name}`;
    const isType = field.kind === 'rowType';
    const label = isType ? { en: 'Type', zh: '类型' } : { en: field.label, zh: field.label };
    const requiredFor = types
      .filter((each) => each.fields.some(({ name, required }) => required && name === field.name))
      .map(({ name }) => name);
    return {
      name: `${rows.name}.${index + 1}.${field.name}`,
      key,
      title: {
        en: `${rows.label} ${index + 1} · ${label.en}`,
        zh: `${rows.label} ${index + 1} · ${label.zh}`,
      },
      field,
      required: isType || requiredFor.length === types.length || draft.demanded.includes(key),
      slots: row,
      inOptionalRow: !rows.required && !draft.demanded.includes(rows.name),
      ...(!type && { requiredFor }),
    };
  });
}

export function slotAt({ slots, field }: Place): Slot | undefined {
  return slots[field.name];
}

export function put({ slots, field }: Place, slot: Slot): void {
  slots[field.name] = slot;
}

export function rowsOf(draft: Draft, field: RowsField): Row[] {
  return draft.rows[field.name] ?? [];
}

export function typeOf({ rowTypes }: RowsField, row: Row): RowType | undefined {
  const [entry] = entriesOf(row.type?.value);
  return rowTypes.find(({ id }) => id === entry?.id);
}

export function typeField({ label, rowTypes }: RowsField): TypeField {
  return { kind: 'rowType', name: 'type', label, required: true, entries: rowTypes.map(asEntry) };
}

export function asEntry({ id, name }: { id: string; name: string }): Entry {
  return { id, name, label: name, otherNames: [] };
}

/** The amount of a document or of a line: the API's own field for it, or else the first amount that it requires. */
export function mainAmount(places: Place[]): Place | undefined {
  const amounts = places.filter(({ field }) => field.kind === 'money');
  return (
    amounts.find(({ field }) => field.name === 'requisitionMoney' || field.name === 'amount') ??
    amounts.find(({ required }) => required)
  );
}

/** All that can be chosen, where it is few enough to list. */
export function choicesAt(draft: Draft, { field }: Place): Entry[] | undefined {
  if (field.kind === 'rowType') return field.entries.length > MOST_CHOICES ? undefined : field.entries;
  if (field.kind === 'attachments') return draft.attachments.map(asEntry);
  return field.kind === 'reference' ? draft.choices[JSON.stringify(field.source)] : undefined;
}

export const MOST_CHOICES = 20;

function headPlace(draft: Draft, field: SlotField): Place {
  const { name, label } = field;
  const required = field.required || draft.demanded.includes(name);
  return { name, key: name, title: { en: label, zh: label }, field, required, slots: draft.slots };
}
