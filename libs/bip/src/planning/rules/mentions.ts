import { BIP_ROLES } from '@app/config';
import type { KnownResource } from '../catalog.js';
import { keyOf, keysIn, misspelt, wordsOf } from '../words.js';

/** The resources that a question names, typos allowed. The one with the longest name comes first. */
export function mentionedResources(
  question: string,
  resources: KnownResource[],
  isMine: boolean,
): KnownResource[] {
  // "Competitions" are events, and only "my competitions" are achievements.
  const namesOf = ({ words, hints = [], owner }: KnownResource): string[] =>
    owner && !isMine ? words : [...words, ...hints];
  const known = resources.flatMap(({ words, hints = [] }) => [...words, ...hints]).map(keyOf);
  const typos = wordsOf(question)
    .map(keyOf)
    .flatMap((key) => (known.includes(key) ? [] : (misspelt(key, known) ?? [])));
  const keys = new Set([...keysIn(question), ...typos]);

  const ranked = resources.flatMap((resource) => {
    const lengths = namesOf(resource).flatMap((name) => (keys.has(keyOf(name)) ? wordsOf(name).length : []));
    if (lengths.length === 0) return [];
    // "Department" is more often a field of something else.
    const length = resource.key === BIP_ROLES.departments.key ? 0 : Math.max(...lengths);
    return { resource, length, isOwned: isMine && Boolean(resource.owner?.length) };
  });
  return ranked
    .sort((a, b) => b.length - a.length || Number(b.isOwned) - Number(a.isOwned))
    .map(({ resource }) => resource);
}
