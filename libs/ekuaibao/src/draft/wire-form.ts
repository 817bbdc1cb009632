import { DateTime } from 'luxon';
import type { Currency } from '../tenant/directory.js';
import { YUAN } from '../tenant/rates.js';
import { hasRows, type RowsField } from '../tenant/template.js';
import type { Attachment, Draft, SlotField } from './draft.js';
import { headPlaces, type Place, placesInRow, placesOf, rowsOf, slotAt, typeOf } from './places.js';

import { entriesOf, type Money, type Value } from './values/value.js';

type Wire = Record<string, unknown>;

export interface Sending {
  submitterId: string;
  outerCode: string;
  /** What the upload gave for each of `attachmentsOf`, in that order. */
  attachments: { key: string; fileId: string; fileName: string }[];
}

/** The files to upload: those that are still in a field. */
export function attachmentsOf(draft: Draft): Attachment[] {
  const held = placesOf(draft)
    .filter(({ field }) => field.kind === 'attachments')
    .flatMap((place) => entriesOf(slotAt(place)?.value));
  return draft.attachments.filter(({ id }) => held.some((entry) => entry.id === id));
}

/** The `form` of the call that creates a document. */
export function wireForm(draft: Draft, sending: Sending): Wire {
  const rows = draft.template.fields.filter(hasRows).filter((field) => rowsOf(draft, field).length > 0);
  return {
    ...wireFields(draft, headPlaces(draft), sending),
    ...Object.fromEntries(rows.map((field) => [field.name, wireRows(draft, field, sending)])),
    // Last, so that no field of the same name can stand in for them.
    specificationId: draft.template.version,
    submitterId: sending.submitterId,
    outerCode: sending.outerCode,
  };
}

function wireRows(draft: Draft, field: RowsField, sending: Sending): Wire[] {
  return rowsOf(draft, field).map((row, index) => {
    const type = typeOf(field, row);
    const form = wireFields(draft, placesInRow(draft, field, row, index).slice(1), sending);
    return field.kind === 'lines'
      ? { feeTypeId: type?.id, specificationId: type?.version, feeTypeForm: form }
      : { dataLinkId: null, dataLinkTemplateId: type?.version, dataLinkForm: form };
  });
}

function wireFields(draft: Draft, places: Place[], sending: Sending): Wire {
  const wire: Wire = {};
  for (const place of places) {
    const value = slotAt(place)?.value;
    if (value) wire[place.field.name] = wireValue(draft, place.field, value, sending);
  }
  return wire;
}

function wireValue(draft: Draft, field: SlotField, value: Value, sending: Sending): unknown {
  const midnight = (day: string): number => DateTime.fromISO(day, { zone: draft.timeZone }).toMillis();
  switch (value.kind) {
    case 'text':
      return value.text;
    case 'number':
      return value.number;
    case 'switch':
      return value.on;
    case 'money':
      return wireMoney(value);
    case 'date':
      return midnight(value.day);
    case 'dateRange':
      return { start: midnight(value.start), end: midnight(value.end) };
    case 'reference': {
      const ids = value.entries.map(({ id }) => id);
      if (field.kind !== 'reference') {
        return attachmentsOf(draft).flatMap(({ id }, at) =>
          ids.includes(id) ? [sending.attachments[at]] : [],
        );
      }
      if (field.source.of === 'city')
        return JSON.stringify(value.entries.map(({ id, label }) => ({ key: id, label })));
      return field.multiple ? ids : ids[0];
    }
  }
}

function wireMoney({ yuan, foreign }: Money): Wire {
  const standard = wireAmount('standard', yuan, YUAN);
  if (!foreign) return standard;
  const { amount, currency } = foreign;
  return {
    ...wireAmount('foreign', amount, currency),
    rate: currency.rate,
    sysRate: currency.rate,
    ...standard,
  };
}

function wireAmount(side: 'standard' | 'foreign', amount: string, currency: Currency): Wire {
  return {
    [side]: amount,
    [`${side}StrCode`]: currency.code,
    [`${side}NumCode`]: currency.numericCode,
    [`${side}Symbol`]: currency.symbol,
    [`${side}Unit`]: currency.unit,
    [`${side}Scale`]: currency.scale,
  };
}
