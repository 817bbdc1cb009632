import type { Decimal } from 'decimal.js';
import { ENGLISH_NUMBER } from '../numbers-in-words.js';
import { countsIn, MEASURE, type Measure, measureOf } from './counts.js';
import { NUMERAL, valueOf } from './numerals.js';
import { overlap, type Span, spanOf, widen } from './reading.js';

// A name that holds another comes before it: HK$ before $, and 美元 before 元.
const CURRENCIES = Object.entries({
  HKD: String.raw`HK\$|港[元币]|(?:Hong Kong|HK) dollars?`,
  SGD: String.raw`S\$|新加坡[元币]|新[元币]|Singapore dollars?`,
  AUD: String.raw`AU?\$|澳[元币]|Australian dollars?`,
  CAD: String.raw`CA?\$|加拿大元|加[元币]|Canadian dollars?`,
  TWD: String.raw`NT\$|新?台币|Taiwan dollars?`,
  MOP: '澳门[元币]|patacas?',
  USD: String.raw`(?:US)?\$|美[元金刀]|(?:US )?dollars?|bucks`,
  EUR: '€|欧元?(?!洲)|euros?',
  GBP: '£|英镑|pounds?',
  JPY: 'JP¥|日[元币]|円|yen',
  KRW: '₩|韩[元币]|won',
  CHF: '瑞士法郎|瑞郎|Swiss francs?',
  THB: '฿|泰铢|baht',
  RUB: '₽|卢布|ro?ubles?',
  INR: '₹|印度卢比|Indian rupees?',
  MYR: '林吉特|马币|ringgit',
  VND: '₫|越南盾|dong',
  AED: '迪拉姆|dirhams?',
  NZD: String.raw`NZ\$|新西兰元|纽币|New Zealand dollars?`,
  CNY: '¥|人民币|RMB|元(?!旦)|块钱?|yuan|kuai',
}).map(([code, names]) => ({ code, names: `${code}|${names}` }));
const CURRENCY = `(?:${CURRENCIES.map(({ names }) => names).join('|')})`;
const OTHER_CURRENCY =
  /^ ?(?:[A-Z]{3}\b|法郎|卢比|比索|克朗|里拉|[^\s\d,，。]{1,3}[币盾]|刀|francs?|pesos?|rupees?)/;

const DIGIT = String.raw`[\d一二两三四五六七八九]`;
const CHANGE = String.raw`(?<=[元块])(?:零?(?<jiao>${DIGIT})[角毛](?:(?<fen>${DIGIT})分?)?|零(?<onlyFen>${DIGIT})分?|(?<short>\d\d|${DIGIT})(?![\d十百千万]|${MEASURE}))`;
// The 3 of "3 or 4 thousand" shares the scale of the 4.
const LOWER_BOUND = String.raw`(?:${NUMERAL} ?(?:[-–~到至]|to)|(?:\d\d?|${DIGIT}|${ENGLISH_NUMBER})(?<!hundred|thousand) ?(?:or|或者?|(?<=between \S+ )and)) ?(?=${NUMERAL})`;
const AMOUNT = new RegExp(
  String.raw`(?:(?<![a-z])(?<sign>(?![元块欧])${CURRENCY}) ?)?(?<lower>${LOWER_BOUND})?(?<numeral>${NUMERAL})(?<more>[多几来余][百千万]?)?` +
    String.raw`(?: ?(?<unit>${CURRENCY})(?![a-z])(?:${CHANGE})?(?: ?(?<second>${CURRENCY})(?![a-z\d]))?)?[整正]?` +
    String.raw`|(?<rough>(?:好?几|数)[十百千万]+|[上小大成][百千万](?=[元块])|(?:a few|several|a couple(?: of)?) (?:hundred|thousand))(?: ?${CURRENCY})?`,
  'gi',
);

const ROUGH_BEFORE =
  /(?:大概|大约|大致|(?<![预签合续邀租])约|差不多|估计|可能|将近|接近|不到|不超过|不低于|超过|至少|最多|最少|顶多|[~≈<>]|\b(?:about|around|roughly|approx(?:imately|\.)?|maybe|nearly|almost|up to|under|over|at (?:least|most)|(?:more|less) than|between))(?:[是要在需花得有个为 ]|预算|费用)*$/i;
const ROUGH_AFTER =
  /^(?: ?(?:左右|上下|以[内上下]|之内|出头|多(?!少)|起(?![飞草])|\+(?! ?\d)|-?ish\b|or so\b|or more\b|or less\b))/i;
const RANGE = /^ ?(?:[-–~到至]|to) ?$/i;

const PER_BEFORE = new RegExp(
  String.raw`(?:(?:每|(?<![\d十百千万])一)${MEASURE}|人均|日均|单价|各|\b(?:unit price|each)\b)+(?:[^\da-z一二两三四五六七八九十,，。;]{0,4}| (?:is|at|of|costs?) )$`,
  'i',
);
const PER_AFTER = new RegExp(
  String.raw`^(?! 一. \d)(?: ?(?:[/每]|一(?=${MEASURE}(?![\p{Script=Han}]{2}))) ?(?:${MEASURE}|[a-z]+)| (?:per [a-z]+|an? ${MEASURE}|each\b|apiece\b))+`,
  'iu',
);
const PER_UNIT = new RegExp(
  String.raw`(?:[/每一]|\bper |\ban? ) ?(${MEASURE}|[a-z]+)|([人日])均|单价|各|unit price|each|apiece`,
  'gi',
);

const CUE =
  /(?:预算|金额|[费款价资]用?|[总合共]计|总额|一?共|花了?|申请|出差(?= )|报销?|借支?|预[支付计]|需要?|[机车门]票|酒店|住宿|餐饮|交通|补[贴助]|招待|宴请|吃饭|聚餐|另[算计]|改[成为到]|不是[^,，。]+[,，] ?而?是|\b(?:budget|costs?|costing|amount|total|price|fees?|spend|needs?|request|advance|borrow|for|at|flights?|hotel|meals?|make it))(?:[是为要在:= ]|of\b|is\b|to\b)*$/i;
const NAMES_A_THING =
  /(?:[a-z#]-?|第|(?:编号|单号|型号|工号|电话|手机|尾号|卡号|账号|房间|航班|\b(?:no|number|phone|tel|room|flight|order|code))[是为.: ]*)$/i;
const NO_MONEY_AFTER = /^(?:[a-z%号楼层室期届级点折寸岁线]|[:/-]\d|分钟|英寸|季度| ?[ap]m\b)/i;
const [CLAUSE_START, CLAUSE_END] = [
  /(?:^|[,，。;、:\n])\s*$/,
  /^\s*(?:$|[,，。;、!吧的\n]|\.(?!\d)|而?不是|not\b|instead\b)/,
];

export interface Amount extends Span {
  /** Undefined when it is vague. */
  value: Decimal | undefined;
  /** Null for one that we do not know. */
  currency: string | undefined | null;
  /** What it is the price of. `any` is for 单价 and "each". */
  per: (Measure | 'any')[];
  /** Without the words that say so. */
  price: Span;
  /** False for a bare number that nothing marks as money. */
  sure: boolean;
}

/** All that may be money in a `plain` text whose dates are blanked out. */
export function amountsIn(text: string): Amount[] {
  const counts = countsIn(text);
  const amounts = [...text.matchAll(AMOUNT)].flatMap((match) => amountAt(text, match, counts) ?? []);
  return amounts.reduce<Amount[]>((joined, amount) => {
    const last = joined.at(-1);
    if (!last || !RANGE.test(text.slice(last.end, amount.start))) {
      return [...joined, amount];
    }
    return [
      ...joined.slice(0, -1),
      { ...last, end: amount.end, value: undefined, sure: last.sure || amount.sure },
    ];
  }, []);
}

function amountAt(text: string, match: RegExpExecArray, counts: Span[]): Amount | undefined {
  const { sign, lower, numeral = '', more, unit, second, rough } = match.groups!;
  const core = spanOf(match);
  const [before, after] = [text.slice(0, core.start), text.slice(core.end)];
  const named = [sign, unit, second].filter((name) => name !== undefined);
  const hedged = widen(text, core, ROUGH_BEFORE, ROUGH_AFTER);
  const priced = widen(text, hedged, PER_BEFORE, PER_AFTER);
  const span = widen(text, priced, ROUGH_BEFORE, ROUGH_AFTER);
  const per = pricedPer(`${text.slice(priced.start, hedged.start)} ${text.slice(hedged.end, priced.end)}`);
  const isCued = CUE.test(text.slice(0, span.start)) || CUE.test(before);

  if (named.length === 0) {
    const isCode =
      /^0\d|^\d{9,}$/.test(lower ?? numeral) || (NAMES_A_THING.test(before) && !/\dx$/i.test(before));
    // 4K显示器 is a kind of screen.
    const isKind = /\dK$/.test(numeral) && /^(?![左以的吧记用去买])\p{Script=Han}/u.test(after);
    const isCount = counts.some((count) => overlap(count, core));
    // Such a numeral is mostly part of a word: 一下, 三亚, 十堰.
    const isWord = /^(?:[零一二两三四五六七八九十]|one|.点.)$/i.test(numeral + (more ?? ''));
    if (
      isCode ||
      isKind ||
      isCount ||
      isWord ||
      (NO_MONEY_AFTER.test(after) && !/^(?:x ?\d|ish)/i.test(after))
    )
      return undefined;
  }

  const endsClause = CLAUSE_END.test(text.slice(span.end));
  const standsAlone = endsClause && CLAUSE_START.test(text.slice(0, span.start));
  const isRound =
    /[百千万]|thousand|hundred|grand/i.test(rough ?? numeral + (more ?? '')) ||
    (endsClause && /\d[kw]/i.test(numeral));
  const leadsOn = endsClause || /^ ?(?:[-–~到至或和]|[^\p{Script=Han}])|^[记用去买]/u.test(after);
  const isExact =
    !(lower ?? more ?? rough) &&
    span.end - span.start === priced.end - priced.start &&
    hedged.end - hedged.start === match[0].length;
  return {
    ...span,
    value: isExact ? signed(exactValue(match.groups!), before) : undefined,
    currency: !unit && OTHER_CURRENCY.test(after) && !sign ? null : currencyOf(named),
    per,
    price: span.end - span.start > priced.end - priced.start ? span : hedged,
    sure: named.length > 0 || per.length > 0 || standsAlone || isRound || (isCued && leadsOn),
  };
}

function exactValue({
  numeral,
  jiao,
  fen,
  onlyFen,
  short,
}: Partial<Record<string, string>>): Decimal | undefined {
  const part = (digits = '0', size: number): Decimal => valueOf(digits)!.dividedBy(size);
  return valueOf(numeral!)
    ?.plus(part(jiao, 10))
    .plus(part(fen ?? onlyFen, 100))
    .plus(part(short, 10 ** (short?.length ?? 1)));
}

function signed(value: Decimal | undefined, before: string): Decimal | undefined {
  return /(?:(?<!-)[-−]|负|minus )$/.test(before) ? value?.negated() : value;
}

/** A bare sign gives way to a name: "$50 HKD" and ¥3000日元. */
function currencyOf(names: string[]): string | undefined | null {
  const telling = names.filter((name) => !/^(?:[$¥元]|块钱?)$/.test(name));
  const codes = new Set(
    (telling.length > 0 ? telling : names).map(
      (name) => CURRENCIES.find(({ names }) => new RegExp(`^(?:${names})$`, 'i').test(name))!.code,
    ),
  );
  return codes.size > 1 ? null : [...codes][0];
}

function pricedPer(words: string): Amount['per'] {
  const units = [...words.matchAll(PER_UNIT)].map(([, unit, mean]) => unit ?? mean);
  return [...new Set(units.map((unit) => (unit ? measureOf(unit) : 'any')))];
}
