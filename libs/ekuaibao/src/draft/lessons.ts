import type { Field } from '../tenant/template.js';
import type { Draft } from './draft.js';
import { placesOf, slotAt } from './places.js';
import { entriesOf } from './values/value.js';

export interface Lesson {
  field: Field;
  phrase: string;
  /** The label of the entry that the phrase stands for. */
  value: string;
}

/** The names that the user put right. To replace a name that was understood is a change of mind, and no lesson. */
export function lessonsOf(draft: Draft): Lesson[] {
  return placesOf(draft).flatMap((place) => {
    const { field } = place;
    const slot = slotAt(place);
    const [entry, ...others] = entriesOf(slot?.value);
    if (field.kind !== 'reference' || !slot?.corrected || !entry || others.length > 0) return [];
    return slot.corrected === entry.label ? [] : [{ field, phrase: slot.corrected, value: entry.label }];
  });
}
