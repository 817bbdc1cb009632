import { hasRows, type Template } from '../tenant/template.js';
import type { Draft, DraftContext, Row, Slot, SlotField } from './draft.js';
import { type Place, placesOf, put, rowsOf, slotAt, typeOf } from './places.js';
import { openPlaces } from './questions.js';
import { settle, wordsIn } from './settle.js';
import { read, takesSeveral } from './values/read.js';
import { typed } from './values/show.js';

/** Moves a draft to another version of its template. `changed` says that the user has to look again. */
export async function revalidate(
  earlier: Draft,
  template: Template,
  context: DraftContext,
): Promise<{ draft: Draft; changed: boolean }> {
  const old = structuredClone(earlier);
  const draft: Draft = { ...old, template, slots: {}, rows: {} };
  for (const field of template.fields.filter(hasRows)) {
    // A row's type goes first, since it decides which places the row has.
    draft.rows[field.name] = rowsOf(old, field).map((row): Row =>
      row.type && typeOf(field, row) ? { type: row.type } : {},
    );
  }

  const places = placesOf(draft);
  const moves = placesOf(old).map(async (from) => {
    const slot = slotAt(from);
    const to =
      places.find(({ name }) => name === from.name) ??
      places.find(
        ({ title, name }) => title.en === from.title.en && !placesOf(old).some((each) => each.name === name),
      );
    if (!slot || (to && slotAt(to))) return [];
    const moved = to && (await refit(slot, from.field, to.field, context));
    if (!moved) return wordsIn(slot);
    put(to, moved);
    return [];
  });
  draft.unplaced.push(...(await Promise.all(moves)).flat());
  await settle(draft, context);

  const changed = essence(draft) !== essence(earlier) || openPlaces(draft).length > 0;
  if (changed) {
    draft.notice = {
      en: 'The template has changed in Ekuaibao since you last looked.',
      zh: '模板刚在易快报中有改动，请重新核对。',
    };
  }
  return { draft, changed };
}

async function refit(
  slot: Slot,
  from: SlotField,
  to: SlotField,
  context: DraftContext,
): Promise<Slot | undefined> {
  if (shapeOf(from) === shapeOf(to)) return slot;
  // A date is read from its value, since 明天 may be another day by now.
  const isDate = slot.value?.kind === 'date' || slot.value?.kind === 'dateRange';
  const words = slot.value && isDate ? [typed(slot.value)] : wordsIn(slot);
  const reading = await read(words, to, context);
  return (reading.value ?? reading.doubt)
    ? { origin: slot.origin, words, alias: slot.alias, ...reading }
    : undefined;
}

function shapeOf(field: SlotField): string {
  const choices = field.kind === 'reference' ? field.source : field.kind === 'rowType' && field.entries;
  return JSON.stringify([field.kind, choices, takesSeveral(field)]);
}

/** What the user confirmed. A new optional field, or another order, is no part of it. */
function essence(draft: Draft): string {
  const isTold = (place: Place): boolean => place.required || slotAt(place)?.value !== undefined;
  const told = placesOf(draft).filter(isTold);
  return told
    .map((place) => JSON.stringify([place.title.en, slotAt(place)?.value]))
    .sort()
    .join('\n');
}
