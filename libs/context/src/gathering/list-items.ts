import type { ContextItem } from '@app/core';
import type { Part } from './budget.js';
import type { Keys } from './keys.js';

const MAX_LISTED = 50;

/** Named items come first. Then the parts take turns, so that one with thousands does not hide the others. */
export function listItems(
  parts: Part[],
  isListed: (item: ContextItem) => boolean,
): { first: Keys[]; count: number } {
  const found = parts.map(({ type, items }) => ({ type, items: items.filter(isListed) }));
  const ranked = found.flatMap(({ type, items }) =>
    items
      .filter(({ named }, index) => named || index < MAX_LISTED)
      .map(({ path, named }, index) => ({ keys: [type, ...path], rank: named ? -1 : index })),
  );
  return {
    first: ranked
      .sort((a, b) => a.rank - b.rank)
      .slice(0, MAX_LISTED)
      .map(({ keys }) => keys),
    count: found.reduce((sum, { items }) => sum + items.length, 0),
  };
}
