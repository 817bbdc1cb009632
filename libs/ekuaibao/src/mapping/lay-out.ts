import type { Template } from '../tenant/template.js';
import { composeTitle } from './compose-title.js';
import { hasRows, isTitle } from './fields.js';
import { findJourney, findLines, type Rows } from './find-rows.js';
import type { Mapping } from './mapping.js';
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
  const standing = scene.clues.filter(({ withdrawn }) => !withdrawn);
  const inRows = template.fields.filter(hasRows).flatMap((field) => {
    const find = field.kind === 'lines' ? findLines : findJourney;
    const { rows, used } = advice.rows[field.name] ?? find(scene, standing, field);
    if (rows.length > 0) mapping.rows[field.name] = rows;
    return used;
  });

  // A trip's day and city are the document's as well, but a line's amount is not its total.
  const forHead = standing.filter((clue) => clue.kind !== 'money' || !inRows.includes(clue));
  // As weak clues, the parts of a total go only where a label sends them.
  const parts = partsOfTotal(scene.sentence, forHead);
  const weighed = forHead.map((clue) => (parts.includes(clue) ? { ...clue, weak: true } : clue));
  mapping.unplaced = placeClues(scene, weighed, template.fields, mapping.fields)
    .filter(
      (clue) => !inRows.includes(clue) && clue.kind !== 'number' && !(clue.weak && clue.words.length < 3),
    )
    .map(({ alias, words }) => alias ?? words);

  const title = template.fields.find(isTitle);
  if (title?.kind === 'text' && !further && !mapping.fields[title.name]) {
    const words = advice.title ?? composeTitle(scene, template, title.maxLength);
    mapping.fields[title.name] = { words: [words], origin: 'composed' };
  }
  return mapping;
}
