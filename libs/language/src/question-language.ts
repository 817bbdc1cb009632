import type { Language } from '@app/core';

const HAN = /\p{Script=Han}/gu;
const LATIN_WORD = /[a-z]{2,}/gi;

/**
 * The language that a question is written in. `names` are the data's own, such as its columns:
 * "What is the total 销售额?" is English, and "Fare 的平均值" is Chinese.
 */
export function questionLanguage(question: string, names: readonly string[], fallback: Language): Language {
  const ownWords = names
    .toSorted((a, b) => b.length - a.length)
    .filter((name) => name.length > 1)
    .reduce((text, name) => text.replaceAll(name.toLowerCase(), ' '), question.toLowerCase());
  return prevailingLanguage(ownWords) ?? prevailingLanguage(question) ?? fallback;
}

function prevailingLanguage(text: string): Language | undefined {
  const characters = text.match(HAN)?.length ?? 0;
  const words = text.match(LATIN_WORD)?.length ?? 0;
  if (characters + words === 0) return undefined;
  return characters >= words ? 'zh' : 'en';
}
