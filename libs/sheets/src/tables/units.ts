import { scaleOfHeader } from '@app/language';
import { namesRates, namesThings } from './words.js';

const CURRENCY =
  '(?:US|HK|NT|[ACS])?\\$|[€£¥₹]|USD|EUR|GBP|RMB|CNY|JPY|HKD|CHF|CAD|AUD|SGD|INR|SEK|(?:US |U\\.S\\. )?dollars|euros?|pounds|yuan';
const SCALE = "thousands?|millions?|billions?|['’]?000['’]?s?|mio\\.?|mn|mm|bn|[kmb]";
const MONEY = new RegExp(
  `^(?:in )?(?:(?<before>${SCALE}) ?(?:of )?)?(?<currency>${CURRENCY})?,? ?(?:in )?(?<after>${SCALE})?$`,
  'i',
);
const CHINESE =
  /^(人民币)?(万亿|千万|百万|[十万萬亿億千百])?([美欧港日]?元|港币|人民币|人次?|[吨件台个股户辆箱次天米升克度亩张家笔]|公斤|千克|千瓦时|平方米|立方米|公里|公顷|小时|分钟)?(人民币)?$/;
const MEASURE =
  /^(%|‰|[kmµ]?g|t|tonnes?|tons?|lbs?|oz|[kcm]?m[23]?|mi|ft|sq ?ft|ha|m?l|[kmg]?wh?|°[cf]|h|hrs?|hours|mins?|minutes|m?s|sec|days|years|pcs|units|k?pa|mph|ppm)$/i;
const COUNT_HEADER =
  /数量|[人件笔次个户天台单家股]数|[销产]量|年龄|工龄|\b(count|headcount|qty|quantity|units|volume|number|employees|staff|ftes?|stores|customers|orders|shares|days|hours|age)\b/i;
const MAX_LENGTH = 40;

/** The unit that the whole text is, in a spelling that `scaleOfHeader` understands. */
export function readUnit(text: string): string | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const unit = text
    .normalize('NFKC')
    .replace(/^[([]|[)\]]$/g, '')
    .replace(/^(单位|units?) ?:/i, '')
    .trim()
    .replace(/^in (?=%)|^(in )?per ?cent$/i, (words) => (/cent/i.test(words) ? '%' : ''));
  const [first = '', per] = unit.split('/');
  if (!first) return undefined;
  if (CHINESE.test(first)) return unit.replace('萬', '万').replace('億', '亿');
  if (MEASURE.test(first)) return unit;

  const { before, currency, after } = MONEY.exec(first)?.groups ?? {};
  const scale = before ?? after;
  if (!scale) return currency && (per ? unit : currency);
  if (!currency && scale.length < 3) return undefined;
  const word = /^(t|k|\W?0)/i.test(scale) ? 'thousand' : /^m/i.test(scale) ? 'million' : 'billion';
  if (currency && !unit.includes(' ') && scaleOfHeader(unit) === scaleOfHeader(word)) return unit;
  return [currency, word].filter(Boolean).join(' ') + (per ? `/${per}` : '');
}

/** From `金额(万元)`, `Revenue, $m` or `Margin %`. The lowest level that states one decides. */
export function unitOfHeader(levels: string[]): string | undefined {
  for (const level of levels.toReversed().map((text) => text.normalize('NFKC').slice(-200))) {
    const ending = /(?:[,/]| in )([^,/]+)$/.exec(level)?.[1];
    const bare = /(%|[万亿千]?[美欧港]元|[万亿千]元|[$€£¥]\w*|(?<=[ _])(USD|EUR|GBP|RMB|CNY))$|^%/.exec(
      level,
    )?.[0];
    // In `Cost/kg` the kilogram is no unit of the column.
    const stated = ending && (!level.includes('/') || /元|%/.test(ending)) ? [ending] : [];
    // `Item(s)` is a plural, and `Time(s)` is not.
    const brackets = bracketed(level.replace(/(?<=[a-z])(?<!time|duration|latency)\(s\)/i, ''));
    const unit = [...brackets, ...stated, bare ?? ''].map(readUnit).find(Boolean);
    if (unit) return unit;
  }
  return undefined;
}

/** From a line such as `单位：万元`, `All amounts in thousands of USD` or `Sales (€ million)`. */
export function unitOfLine(text: string): string | undefined {
  const line = text.normalize('NFKC').slice(0, 300);
  const stated = /(?:[单單]\s*位|\b(?:units?|currency))\s*(?::|均?为)\s*(?=([^,、;()。]+))/gi;
  const phrases = [
    ...[...line.matchAll(stated)].flatMap(([, unit = '']) => [unit, unit.split(' ')[0]!]),
    ...bracketed(line).flatMap((words) => [words, words.split(/,| except/)[0]!]),
    ...[...line.matchAll(/\bin ((?:(?! unless| except)[^,;()])+?)\.?(?=$|[,;()]| unless| except)/gi)].map(
      ([, unit = '']) => unit,
    ),
    ...(/[$€£¥元]|000|illion|[Tt]housand|[A-Z]{3}/.test(line) ? [line] : []),
  ];
  const units = phrases.map((phrase) => readUnit(phrase.trim())).filter((unit) => unit !== undefined);
  return units.find((unit) => scaleOfHeader(unit) > 1) ?? units[0];
}

/** Whether a table's unit line speaks for the column. 万元 says nothing of a head count, a rate or a year. */
export function takesTableUnit(header: string, unit: string): boolean {
  if (namesThings(header)) return false;
  if (unit === '%') return !COUNT_HEADER.test(header) && !/[额值]|\b(amount|value)\b/i.test(header);
  if (namesRates(header)) return false;
  const isMoney = /[元币]/.test(unit) || !(CHINESE.test(unit) || MEASURE.test(unit));
  return isMoney ? !COUNT_HEADER.test(header) : !/金额|收入|成本|\b(amount|revenue|cost)\b/i.test(header);
}

function bracketed(text: string): string[] {
  return [...text.matchAll(/[([【]([^()[\]【】]+)[)\]】]/g)].map(([, words = '']) => words).reverse();
}
