export type DateOrder = 'month_first' | 'day_first';

/** A date, a time of day, or both, as the calendar and the clock on the wall show them. */
export interface WrittenMoment {
  date?: string;
  time?: string;
  /** Minutes ahead of UTC, when the text names a zone. */
  offset?: number;
  shortYear?: boolean;
}

const MAX_LENGTH = 50;
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

const TIME =
  /(?:^|[\sT]|(?<=日))(?<half>[上下]午)?\s?(?<hour>\d\d?):(?<minute>[0-5]\d)(?::(?<second>[0-5]\d(?:\.\d{1,9})?))?\s?(?<meridiem>[AP]M)?\s?(?<zone>Z|UTC|[-+]\d\d(?::?\d\d)?)?$/i;
const DATES = [
  /^(?<year>\d{4})(?<mark>[-/.])(?<month>\d\d?)\k<mark>(?<day>\d\d?)$/,
  /^(?<year>\d{4}|\d\d)\s?年\s?(?<month>\d\d?)\s?月\s?(?<day>\d\d?)\s?[日号]?$/,
  /^(?<first>\d\d?)(?<mark>[-/])(?<second>\d\d?)\k<mark>(?<year>\d{4}|\d\d)$/,
  // With points, a short year needs padded days and months: 1.2.10 is a version.
  /^(?=\d\d\.\d\d\.|.*\d{4}$)(?<first>\d\d?)\.(?<second>\d\d?)\.(?<year>\d{4}|\d\d)$/,
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?(?: of |[- /])?(?<name>[a-z]{3,9})\.?,?[- /]?(?<year>\d{4}|\d\d)$/i,
  /^(?<name>[a-z]{3,9})\.?[- ](?<day>\d\d?)(?:st|nd|rd|th)?(?:, ?|[- ])(?<year>\d{4})$/i,
  /^(?<year>\d{4})[- ](?<name>[a-z]{3,9})[- ](?<day>\d\d?)$/i,
];

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\(?(?:星期|周)[一二三四五六日天]\)?/i;
const CHINESE_CLOCK = /(\d\d?)[时点](\d\d?)分?(?:(\d\d?)秒)?$/;
const CHINESE_DIGITS = '〇一二三四五六七八九';

export function readMoment(written: string, order: DateOrder): WrittenMoment | undefined {
  if (written.length > MAX_LENGTH) return undefined;
  const text = inWesternSigns(written).replace(WEEKDAY, '');
  const clock = text.includes(':') ? TIME.exec(text) : null;
  if (!clock?.groups) return readDate(text, order);

  const time = readTime(clock.groups);
  const dateText = text.slice(0, clock.index).replace(/,?\s*$/, '');
  if (!time || !dateText) return time && !clock.groups.zone ? { time } : undefined;
  const date = readDate(dateText, order);
  return date && { ...date, time, offset: readOffset(clock.groups.zone) };
}

/** 二〇二五年三月十五日 9时30分 becomes 2025年3月15日 9:30:00. */
function inWesternSigns(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  const digits = (numeral: string): string =>
    numeral
      .replace(/^十$/, '一〇')
      .replace(/^十/, '一')
      .replace(/十$/, '〇')
      .replace('十', '')
      .replace(/./g, (digit) => String(Math.max(0, CHINESE_DIGITS.indexOf(digit))));
  return text
    .normalize('NFKC')
    .replace(/[〇○零一二三四五六七八九十]+(?=[年月日号])/g, digits)
    .replace(
      CHINESE_CLOCK,
      (_, hour: string, minute: string, second = '0') =>
        `${hour}:${pad(Number(minute))}:${pad(Number(second))}`,
    );
}

export function isDateText(text: string): boolean {
  return Boolean(readMoment(text, 'month_first') ?? readMoment(text, 'day_first'));
}

function readDate(text: string, order: DateOrder): WrittenMoment | undefined {
  for (const pattern of DATES) {
    const parts = pattern.exec(text)?.groups;
    if (!parts) continue;

    const { year = '', first, second, name } = parts;
    const [month, day] = order === 'month_first' ? [first, second] : [second, first];
    const shortYear = year.length === 2;
    const date = calendarDate(
      Number(year) + (shortYear ? (Number(year) < 50 ? 2000 : 1900) : 0),
      name
        ? MONTHS.findIndex((full) => full.startsWith(name.toLowerCase())) + 1
        : Number(parts.month ?? month),
      Number(parts.day ?? day),
    );
    return date ? { date, shortYear } : undefined;
  }
  return undefined;
}

function calendarDate(year: number, month: number, day: number): string | undefined {
  const exists = year >= 1000 && new Date(Date.UTC(year, month - 1, day)).getUTCMonth() === month - 1;
  return exists ? `${year}-${pad(month)}-${pad(day)}` : undefined;
}

function readTime({
  hour,
  minute,
  second = '00',
  meridiem,
  half,
}: Partial<Record<string, string>>): string | undefined {
  const halfOfDay = meridiem ?? half;
  const written = Number(hour);
  if (written > (halfOfDay ? 12 : 23)) return undefined;
  const hours = halfOfDay ? (written % 12) + (/pm|下午/i.test(halfOfDay) ? 12 : 0) : written;
  return `${pad(hours)}:${minute}:${second}`;
}

function readOffset(zone: string | undefined): number | undefined {
  if (!zone) return undefined;
  const [, sign, hours = 0, minutes = 0] = /([-+])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

function pad(number: number): string {
  return String(number).padStart(2, '0');
}
