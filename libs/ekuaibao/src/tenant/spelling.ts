import { createRequire } from 'node:module';
import type * as Pinyin from 'pinyin-pro';

let library: typeof Pinyin | undefined;

export const hasChinese = (text: string): boolean => /\p{Script=Han}/u.test(text);

export const isCapitalised = (words: string): boolean => !/(?:^|\s)\p{Ll}/u.test(words);

/** A name without what may differ in two writings of it: width, case, spaces, quotes, and the marks within a path. */
export function fold(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s/>'’"“”「」《》]/g, '');
}

/** Toneless and folded. A surname may have a reading of its own, as 曾 has. */
export function pinyinOf(text: string, isPerson = false): string {
  // Loaded on first use, since its tables would slow every command's start.
  library ??= createRequire(import.meta.url)('pinyin-pro') as typeof Pinyin;
  return fold(library.pinyin(text, { toneType: 'none', v: true, surname: isPerson ? 'head' : 'off' }));
}
