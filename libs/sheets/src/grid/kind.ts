import type { TextPool } from './text-pool.js';

/** What a cell holds, and so what its value means. */
export const Kind = {
  Empty: 0,
  /** The value is an id in the text pool. The text is trimmed and never empty. */
  Text: 1,
  /** The same, for a workbook's error such as `#DIV/0!`. */
  Error: 2,
  /** 0 or 1. */
  Boolean: 3,
  /** Milliseconds since 1970 by the clock on the wall, with no time zone. */
  Date: 4,
  DateTime: 5,
  /** Milliseconds since midnight. */
  Time: 6,
  /** This kind and all above it are numbers. */
  Number: 7,
  /** Shown as a percentage. The value is the fraction. */
  Percent: 8,
  /** Plus an index in `CURRENCIES`: shown with that sign. */
  Currency: 16,
  /** Plus the count of decimals: text such as `-12.50`, of up to 15 digits, which `toFixed` gives back exactly. */
  Digits: 32,
} as const;

export const CURRENCIES = ['¥', '$', '€', '£'];

export const DAY_MS = 86_400_000;

/** A `Date`, `DateTime` or `Time` as ISO text. */
export function momentText(kind: number, ms: number): string {
  const [date = '', clock = ''] = new Date(ms).toISOString().split('T');
  const time = clock.replace(/(\.000)?Z$/, '');
  return kind === Kind.Date ? date : kind === Kind.Time ? time : `${date} ${time}`;
}

export function cellText(kind: number, value: number, texts: TextPool): string {
  if (kind === Kind.Empty) return '';
  if (kind === Kind.Text || kind === Kind.Error) return texts.text(value);
  if (kind === Kind.Boolean) return value ? 'true' : 'false';
  if (kind < Kind.Number) return momentText(kind, value);
  return kind >= Kind.Digits ? value.toFixed(kind - Kind.Digits) : String(value);
}
