import { isDeepStrictEqual } from 'node:util';
import type { Draft, Slot } from './draft.js';
import { headPlaces, placesOf, put, slotAt } from './places.js';
import { shown, typed } from './values/show.js';

/** The mapping joins a price and its quantities with commas: 5个人，每人800. */
const piecesOf = ({ words }: Slot): string[] => words.flatMap((each) => each.split('，'));

/** An amount that was worked out from a quantity or a price is asked again once that has changed. */
export function doubtStaleProducts(draft: Draft, earlier: Draft): void {
  const replaced = headPlaces(earlier).flatMap((place) => {
    const [was, is] = [slotAt(place), draft.slots[place.name]];
    if (!was || !is || isDeepStrictEqual(was.value, is.value)) return [];
    return piecesOf(was).filter((piece) => !piecesOf(is).includes(piece));
  });
  const before = new Map(placesOf(earlier).map((place) => [place.name, slotAt(place)]));

  for (const place of placesOf(draft)) {
    const slot = slotAt(place);
    if (slot?.value?.kind !== 'money' || !isDeepStrictEqual(slot.words, before.get(place.name)?.words))
      continue;
    const product = slot.words.find(
      (words) => words.includes('，') && replaced.some((piece) => words.includes(piece)),
    );
    if (!product) continue;
    const { value, ...rest } = slot;
    const reason = {
      en: `${shown(value).en} was worked out from “${product}”, which you have changed.`,
      zh: `${shown(value).zh} 是按“${product}”算出的，其中的数已被修改。`,
    };
    put(place, { ...rest, doubt: { reason, candidates: [], words: [typed(value)] } });
  }
}
