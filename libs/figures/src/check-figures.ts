import type { Language } from '@app/core';
import { findNumbers } from '@app/language';
import { findClaims } from './claims.js';
import type { Grounds } from './evidence.js';
import { factsIn } from './facts.js';
import { type Figure, UNVERIFIED_MARK } from './figures.contract.js';
import { Attribution } from './labels/attribution.js';
import { bestFactFor } from './match.js';
import { isThreshold, thresholdsIn } from './thresholds.js';

/** Holds every number that `text` asserts against the computed results. */
export function checkFigures(text: string, grounds: Grounds): Figure[] {
  const facts = factsIn(grounds.results);
  const asked = findNumbers(grounds.question).map(({ value, multiplier }) => value.times(multiplier));
  const noted = grounds.results.flatMap((result) => result.noted ?? []);
  const thresholds = thresholdsIn(grounds.code);
  const attribution = new Attribution(
    text,
    grounds.names,
    grounds.results.flatMap(({ columns }) => columns),
  );

  return findClaims(text, grounds, facts).flatMap((claim): Figure[] => {
    const place = { text: claim.text, offset: claim.offset };
    const { fact, belongsTo } = bestFactFor(claim, facts.numbers, attribution) ?? {};
    if (fact && !belongsTo) return [{ ...place, verified: true, ...fact.source }];
    const isQuoted = [...asked, ...(claim.currency ? [] : noted)].some((number) =>
      claim.value.times(claim.multiplier).eq(number),
    );
    if (isQuoted || isThreshold(claim, thresholds)) return [];
    return [{ ...place, verified: false, ...(fact && { ...fact.source, belongs_to: belongsTo }) }];
  });
}

/** Writes a mark after each unverified figure, so that the warning survives when the text is copied. */
export function markUnverified(
  text: string,
  figures: Figure[],
  language: Language,
): { text: string; figures: Figure[] } {
  let marked = '';
  let copied = 0;
  const moved = figures.map((figure) => {
    marked += text.slice(copied, figure.offset);
    const offset = marked.length;
    marked += figure.text + (figure.verified ? '' : UNVERIFIED_MARK[language]);
    copied = figure.offset + figure.text.length;
    return { ...figure, offset };
  });
  return { text: marked + text.slice(copied), figures: moved };
}
