import type { Phrase } from '@app/core';
import { hasRows } from '../tenant/template.js';
import { fillDefaults } from './defaults.js';
import type { Draft, DraftContext, Slot } from './draft.js';
import { MOST_CHOICES, type Place, placesInRow, placesOf, put, rowsOf, slotAt } from './places.js';
import { lineAmounts, reconcileTotal } from './total.js';
import { breach } from './values/limits.js';
import { unlessDown } from './values/outage.js';
import { shown, typed } from './values/show.js';

/** Works out all that follows from a change. It ends every step, on that step's own copy of the draft. */
export async function settle(draft: Draft, context: DraftContext): Promise<Draft> {
  await fillDefaults(draft, context);
  dropStrays(draft);
  reconcileTotal(draft);
  enforceLimits(draft);
  await listChoices(draft, context);

  const placed = placesOf(draft)
    .map(slotAt)
    .flatMap((slot) => (slot?.value ? slot.words : []));
  draft.unplaced = [...new Set(draft.unplaced)].filter((words) => !placed.includes(words));
  return draft;
}

/** What the user would miss if the slot went. */
export function wordsIn({ origin, words, value }: Slot): string[] {
  if (origin === 'default' || origin === 'sum' || origin === 'composed') return [];
  return words.length === 0 && value ? [typed(value)] : words;
}

/** A row whose type has changed may hold what the new type has no field for. */
function dropStrays(draft: Draft): void {
  for (const field of draft.template.fields.filter(hasRows)) {
    for (const [index, row] of rowsOf(draft, field).entries()) {
      const names = placesInRow(draft, field, row, index).map((place) => place.field.name);
      for (const [name, slot] of Object.entries(row).filter(([each]) => !names.includes(each))) {
        draft.unplaced.push(...wordsIn(slot));
        delete row[name];
      }
    }
  }
}

function enforceLimits(draft: Draft): void {
  for (const place of placesOf(draft)) {
    const slot = slotAt(place);
    const reason = slot?.value && breach(slot.value, place.field);
    if (reason) reopen(draft, place, reason);
  }
}

/** Asks again for a value that seemed settled. A sum can only be put right in its lines. */
export function reopen(draft: Draft, place: Place, reason: Phrase): void {
  const { value, ...slot }: Slot = slotAt(place) ?? { origin: 'form', words: [] };
  if (slot.origin !== 'sum' || !value) {
    const origin = value ? slot.origin : 'form';
    put(place, { ...slot, origin, doubt: { reason, candidates: [], words: value ? [typed(value)] : [] } });
    return;
  }
  for (const line of lineAmounts(draft)) {
    const held = slotAt(line)?.value;
    const { en, zh } = held ? shown(held) : { en: '–', zh: '–' };
    reopen(draft, line, {
      en: `${place.title.en}: ${reason.en} This line is ${en}.`,
      zh: `${place.title.zh}：${reason.zh}此行为 ${zh}。`,
    });
  }
}

async function listChoices(draft: Draft, { directory }: DraftContext): Promise<void> {
  const sources = placesOf(draft).flatMap(({ field }) => (field.kind === 'reference' ? [field.source] : []));
  const distinct = new Map(sources.map((source) => [JSON.stringify(source), source]));
  const lists = await Promise.all([...distinct.values()].map((source) => unlessDown(directory.all(source))));
  draft.choices = {};
  for (const [index, key] of [...distinct.keys()].entries()) {
    const entries = lists[index] ?? [];
    if (entries.length > 0 && entries.length <= MOST_CHOICES) draft.choices[key] = entries;
  }
}
