import { overlap } from '@app/language';
import { hasRows, type Template } from '../tenant/template.js';
import { composeTitle } from './compose-title.js';
import { isTitle } from './fields.js';
import { everyTypeIn, findJourney, findLines, removedTypes, retyped, type Rows } from './find-rows.js';
import { clearedFields, isPartOfAmount, markListEdits, unreadChanges } from './further.js';
import type { Mapping, SaidRow } from './mapping.js';
import { placeClues, type Scene } from './place-clues.js';
import { partsOfTotal } from './totals.js';

/** What the model has added to the clues. */
export interface Advice {
  title?: string;
  rows: Record<string, Rows>;
}

/** Puts every clue into a field or a row, or else among the unplaced. A `further` sentence gets no title. */
export function layOut(
  scene: Scene,
  template: Template,
  further: boolean,
  advice: Advice = { rows: {} },
): Mapping {
  const mapping: Mapping = { fields: {}, rows: {}, unplaced: [] };
  const rowFields = template.fields.filter(hasRows);
  const removed = further ? rowFields.flatMap((field) => removedTypes(scene, field)) : [];
  const standing = scene.clues.filter(
    (clue) => !clue.withdrawn && !removed.some((one) => overlap(one, clue)),
  );
  const inRows = rowFields.flatMap((field) => {
    const find = field.kind === 'lines' ? findLines : findJourney;
    const { rows, used } = advice.rows[field.name] ?? find(scene, standing, field);
    const gone = removed
      .filter(({ type }) => field.rowTypes.includes(type))
      .map(({ type }): SaidRow => ({ type: type.name, change: 'remove', fields: {} }));
    const kept = rows
      .filter(({ type, change }) => change ?? !gone.some((row) => row.type === type))
      .map((row) => (further && rows.length === 1 && gone.length === 0 ? retyped(scene, field, row) : row));
    if (gone.length + kept.length > 0) mapping.rows[field.name] = [...gone, ...kept];
    return used;
  });

  // A trip's day and city are the document's as well, but a line's amount is not its total.
  const forHead = standing.filter((clue) => clue.kind !== 'money' || !inRows.includes(clue));
  // As weak clues, the parts of a total go only where a label sends them.
  const parts = partsOfTotal(scene.sentence, forHead);
  const weighed = forHead.map((clue) => {
    if (further && isPartOfAmount(scene, clue)) return { ...clue, weak: true, field: undefined };
    return parts.includes(clue) ? { ...clue, weak: true } : clue;
  });
  mapping.unplaced = placeClues(scene, weighed, template.fields, mapping.fields)
    .filter(
      (clue) => !inRows.includes(clue) && clue.kind !== 'number' && !(clue.weak && clue.words.length < 3),
    )
    .map(({ alias, words }) => alias ?? words);
  if (further) {
    markListEdits(scene, template.fields, mapping.fields);
    const cleared = clearedFields(scene, template.fields);
    for (const { field } of cleared)
      mapping.fields[field.name] ??= { words: [], origin: 'words', clears: true };
    const types = rowFields.flatMap((field) => everyTypeIn(scene, field));
    mapping.unplaced.push(...unreadChanges(scene.sentence, [...scene.clues, ...cleared, ...types]));
  }

  const title = template.fields.find(isTitle);
  if (title?.kind === 'text' && !further && !mapping.fields[title.name]) {
    const words = advice.title ?? composeTitle(scene, template, title.maxLength);
    mapping.fields[title.name] = { words: [words], origin: 'composed' };
  }
  return mapping;
}
