import type { TextPool } from '../../grid/text-pool.js';

/**
 * What a label says of its row. `total` says so outright; `hint` might also be a name, as Total Energy is.
 * `carried` is a running total, `statistic` an average or the like, and `part` an "of which".
 */
export type TotalWord = 'total' | 'hint' | 'carried' | 'average' | 'statistic' | 'part';

const MAX_BYTES = 120;
const MEASURES =
  'amount|sum|value|due|sales|revenues?|income|costs?|expenses?|expenditures?|spend(ing)?|assets|liabilities|equity|hours|paid|payable|all|overall|general|général';

const PATTERNS: [TotalWord, RegExp][] = [
  ['part', /^(其中|(of which|thereof|davon)\b)/],
  [
    'carried',
    /^(本[年月期季]度?)?累[计計]$|^(过次页|承前页|承上页|转下页)$|\b(carried|brought) forward$|^(running|cumulative) total$/,
  ],
  ['total', /[合小总總共][计計](金额|数)?$|^([合小总總][计計]|共计)[\d:(-]|^(汇总|总和|总额|总数|总金额)$/],
  [
    'total',
    new RegExp(
      `^((grand|sub|page|overall|report)[ -]?)?totals?( (${MEASURES}))?$|^sub-?total\\b|\\bsub-?total$|^total for |^total ?[:(]`,
    ),
  ],
  ['total', /^(sum|summe|zwischensumme|gesamt(summe|ergebnis)?|insgesamt|totale|totaal|sous-total)$/],
  [
    'hint',
    /\b(totals?|summe|gesamt)\b|汇总$|[合小总][计計]|^(all|overall)\b|^(全[国省市区县校部年]|全公司|总体|整体)$/,
  ],
  ['average', /^(average|avg\.?|mean)$|^(overall )?average \w+$|\w average$/],
  ['statistic', /^(总?平均[值分数]?|均值|最[高低大小][值分]|中位数|标准差)$/],
];
/**
 * Every label above holds one of these, apart from the hints that only a first or last row is asked for.
 * Chinese ones are single characters, as a label may be spaced out. Most others lack the letter that may be a capital.
 */
const FRAGMENTS = [
  ...'计 計 总 其 均 最 位 准 页 Sum Mean'.split(' '),
  ...'ota ｔ sum mean esamt verage vg hich hereof avon orward'
    .split(' ')
    .flatMap((fragment) => [fragment, fragment.toUpperCase()]),
];

interface TotalWords {
  ids: Map<number, TotalWord>;
  /** 1 for each of those ids, which is quicker to ask for every cell. */
  flags: Uint8Array;
}

const wordsByPool = new WeakMap<TextPool, TotalWords>();

export function totalWordIn(text: string): TotalWord | undefined {
  if (text.length > MAX_BYTES) return undefined;
  const label = plainLabel(text);
  return PATTERNS.find(([, pattern]) => pattern.test(label))?.[0];
}

/** 合计 or Total alone, and not as the end of a name or a remark. */
export function isBareTotal(text: string): boolean {
  return /^([合小总總共][计計]|(grand |sub-?)?total)$/.test(plainLabel(text));
}

/** A total that may end its table, as a subtotal does not. */
export function isClosingTotal(text: string): boolean {
  return /^([合总總共][计計](金额)?|(grand )?total)$/.test(plainLabel(text));
}

/** The texts of a workbook that may label a total, by id. */
export function totalWordsOf(texts: TextPool): TotalWords {
  let words = wordsByPool.get(texts);
  if (words) return words;
  wordsByPool.set(texts, (words = { ids: new Map(), flags: new Uint8Array(texts.count) }));
  for (const id of texts.idsContaining(FRAGMENTS)) {
    const word = texts.offsets[id + 1]! - texts.offsets[id]! <= MAX_BYTES && totalWordIn(texts.text(id));
    if (!word) continue;
    words.ids.set(id, word);
    words.flags[id] = 1;
  }
  return words;
}

/** In lower case, without numbering, decoration, a closing remark in brackets, or the spaces of 合 计. */
export function plainLabel(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/(?<=\p{Script=Han}) | (?=\p{Script=Han})/gu, '')
    .replace(/^([一二三四五六七八九十]+[、.]|\([一二三四五六七八九十\d]+\)|\d+[、.](?!\d)|[*=【[<-]+) ?/, '')
    .replace(/(?<=.) ?\([^()]*\):?$|[ :*=】\]>-]+$/, '');
}
