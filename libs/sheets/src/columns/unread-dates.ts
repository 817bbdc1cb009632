import { namesDates } from './header-hints.js';
import { type Remark, remarkOn } from './remarks.js';

const NAME =
  '(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|(oct|nov|dec)([oe]m?ber)?)\\.?';
const YEAR = '(19|20)\\d\\d';
const MONTH = '(0?[1-9]|1[0-2])';
const NUMERAL = '[\\d〇零一二三四五六七八九十]+';
const PARTIAL = new RegExp(
  `^(${[
    `${NAME}[- /']*(\\d\\d?(st|nd|rd|th)?|${YEAR})`,
    `(\\d\\d?(st|nd|rd|th)?|${YEAR})[- /]?${NAME}`,
    `${YEAR}[-/]${MONTH}|${MONTH}[-/]${YEAR}`,
    `${NUMERAL}年${NUMERAL}月份?|${NUMERAL}月${NUMERAL}[日号]`,
  ].join('|')})( ?\\d\\d?:\\d\\d(:\\d\\d)?)?$`,
  'i',
);
/** These are dates only under a header that says so: `3/1` is also a score, and `A 2025` a name. */
const DAY_AND_MONTH = /^\d\d?[-/]\d\d?( \d\d?:\d\d(:\d\d)?)?$/;
const HAS_YEAR = new RegExp(`(?<!\\d)${YEAR}(?!\\d)|\\d年\\d|^\\d+([-/.])\\w+\\2\\d+`);

/** Says why a column that a person would take for dates is text. */
export function unreadDateRemarks(header: string, sample: string[]): Remark[] {
  const ofMost = (fits: (text: string) => boolean): string | undefined => {
    const fitting = sample.filter(fits);
    return fitting.length * 2 >= sample.length ? fitting[0] : undefined;
  };
  const isNamed = namesDates(header);
  const partial = ofMost((text) => PARTIAL.test(text) || (isNamed && DAY_AND_MONTH.test(text)));
  if (partial || !isNamed) return remarkOn('partial_dates', partial);
  return remarkOn(
    'unread_dates',
    ofMost((text) => HAS_YEAR.test(text)),
  );
}
