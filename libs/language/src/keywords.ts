import { createRequire } from 'node:module';
import type * as Segmentation from '@node-rs/jieba';

const COMMON_WORDS = new Set(
  `a all an and are as at be by can did do does each for from give has have how i in is it many me much my of on or
  our per please show tell than that the there this to was we were what when where which who why with you
  一下 一个 为什么 什么 他们 以及 分别 可以 各个 告诉 哪个 哪些 多少 如何 帮我 怎么 怎么样 怎样 情况 我们 是否 每个 没有 请问
  这个 这些 那个`.split(/\s+/),
);

let segmenter: Segmentation.Jieba | undefined;

/** The words of a text that say what it is about: in lower case, without plurals, numbers or common words. */
export function keywordsOf(text: string): Set<string> {
  const runs =
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/\p{Script=Han}+|(?:(?!\p{Script=Han})\p{L})+/gu) ?? [];
  const words = runs.flatMap((run) => (/\p{Script=Han}/u.test(run) ? chineseWords(run) : run));
  return new Set(words.filter((word) => word.length > 1 && !COMMON_WORDS.has(word)).map(singular));
}

/** Also the words inside a longer one, so that 差旅费 finds 差旅. `Intl.Segmenter` lacks words as plain as 同比. */
function chineseWords(text: string): string[] {
  return loadedSegmenter().cutForSearch(text, true);
}

/** A text cut into the dictionary's words, with nothing left out. What it does not know comes a character at a time. */
export function dictionaryWords(text: string): { word: string; isPlace: boolean }[] {
  return loadedSegmenter()
    .tag(text, false)
    .map(({ word, tag }) => ({ word, isPlace: tag === 'ns' }));
}

function loadedSegmenter(): Segmentation.Jieba {
  if (!segmenter) {
    // Loaded on first use, because the dictionary takes a third of a second and 50 MB.
    const load = createRequire(import.meta.url);
    const { dict } = load('@node-rs/jieba/dict') as { dict: Uint8Array };
    segmenter = (load('@node-rs/jieba') as typeof Segmentation).Jieba.withDict(dict);
  }
  return segmenter;
}

function singular(word: string): string {
  return word.replace(/(?<=..)ies$/, 'y').replace(/(?<=..[^su])s$/, '');
}
