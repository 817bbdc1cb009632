import type { Directory, Entry, Match } from '../../tenant/directory.js';
import type { Source } from '../../tenant/template.js';
import { doubtful, type Reading, referenceTo } from './value.js';

const MOST_CANDIDATES = 12;

export async function referenceFrom(words: string, source: Source, directory: Directory): Promise<Reading> {
  return fromMatch(words, await directory.match(source, words));
}

/** 住宿 names 住宿费, as long as it is part of no other type's name. */
export function rowTypeFrom(words: string, types: Entry[]): Reading {
  const sought = words.toLowerCase();
  const exact = types.filter(({ id, name }) => id === words || name.toLowerCase() === sought);
  const candidates =
    exact.length > 0 ? exact : types.filter(({ name }) => name.toLowerCase().includes(sought));
  return fromMatch(words, { entry: candidates.length === 1 ? candidates[0] : undefined, candidates });
}

function fromMatch(words: string, { entry, candidates }: Match): Reading {
  if (entry) return { value: referenceTo(entry) };
  if (candidates.length === 0) {
    return doubtful(words, { en: `“${words}” was not found.`, zh: `没有找到“${words}”。` });
  }
  const reason =
    candidates.length === 1
      ? { en: `“${words}” has no exact match.`, zh: `没有与“${words}”完全一致的名称。` }
      : {
          en: `“${words}” has ${candidates.length} possible matches.`,
          zh: `“${words}”有 ${candidates.length} 个可能的匹配。`,
        };
  const listed = candidates.slice(0, MOST_CANDIDATES).map((candidate) => referenceTo(candidate));
  return doubtful(words, reason, listed);
}
