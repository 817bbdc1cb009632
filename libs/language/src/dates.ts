export const YEAR = String.raw`(?:1[6-9]|20)\d\d`;
/** Where the form of a date is loose, 1875 is more likely an amount. */
export const RECENT_YEAR = String.raw`(?:19[7-9]|20[0-3])\d`;
const MONTH = String.raw`(?:1[0-2]|0?[1-9])`;
const DAY = String.raw`(?:3[01]|[12]\d|0?[1-9])`;
const NTH_DAY = String.raw`${DAY}(?:st|nd|rd|th)?`;
const TO = String.raw` ?[-–—~至到] ?`;

// With capitals, since "may" and "march" are verbs too.
const MONTH_NAME = String.raw`\b(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?`;
const CHINESE_NUMERAL = '[一二三四五六七八九十]{1,3}';

const FORMS = [
  String.raw`${YEAR}([-/.])${MONTH}\1${DAY}(?:T(?=\d))?`,
  String.raw`${DAY}[-/.]${DAY}[-/.]${YEAR}`,
  String.raw`${DAY}/${DAY}/\d\d`,
  String.raw`(?:${YEAR}${TO})?${YEAR} ?(?:年(?!薪)|财年)`,
  String.raw`${YEAR}[-–/]${MONTH}`,
  String.raw`${RECENT_YEAR}[-–/](?:${RECENT_YEAR}|[123]\d)`,
  String.raw`${MONTH}/${RECENT_YEAR}|0[1-9][-/][0-3]\d|${MONTH_NAME}-\d\d`,
  String.raw`${DAY} ?[日号](?![均元])|(?:1[0-2]|[1-9]) ?(?:[AP]M|[ap]m)\b`,
  String.raw`(?:${MONTH}${TO})?${MONTH} ?月(?: ?${DAY}(?: ?[日号]?${TO}${DAY})? ?[日号])?`,
  String.raw`(?:[〇零一二三四五六七八九]{4}年|${CHINESE_NUMERAL}月(?:${CHINESE_NUMERAL}[日号])?)`,
  String.raw`[1-4一二三四] ?季度`,
  String.raw`(?:${NTH_DAY}(?: of |[ -]))?${MONTH_NAME}(?:[ -](?:${NTH_DAY}(?:${TO}${DAY})?, )?|, )${RECENT_YEAR}`,
  String.raw`${NTH_DAY}(?: of |[ -])${MONTH_NAME}`,
  // "In March 12 orders came" is no date, so a day alone must not be followed by its noun.
  String.raw`${MONTH_NAME} ${NTH_DAY}(?! [a-z]{3,}s\b)`,
  String.raw`\b(?:Q[1-4]|H[12]|FY)[ -]?${RECENT_YEAR}`,
  String.raw`${YEAR}[ -]?(?:Q[1-4]|H[12])|(?:19|20)\d0s\b`,
  String.raw`(?:2[0-3]|[01]?\d):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?`,
];

/** Dates and times of day as people write them in Chinese and English. A year alone is not among them. */
export const DATES = new RegExp(
  String.raw`(?<![\d$¥€£]|\d[.,])(?:${FORMS.join('|')})(?!(?<=\d)(?:[.,]?\d|[kKMB]\b| ?(?:[%万亿元]|(?:thousand|[mb]illion|percent|units)\b)))`,
  'gu',
);
