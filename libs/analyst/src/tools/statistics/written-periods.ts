import { sqlName, sqlString } from '@app/core';
import { MONTH_NAME_PATTERN, MONTH_NUMERALS, monthNumber, SHORT_MONTH_NAMES } from '@app/language';
import type { Column } from '@app/sheets/reading.contract.js';
import type { Period } from '../../tools.contract.js';

/** One way of writing periods that the reader leaves as text or as whole numbers. */
export interface Form {
  grain: Exclude<Period, 'day'>;
  hasYear: boolean;
  /** Over lower-case text, in what JavaScript and DuckDB both understand. */
  pattern: string;
}

const MONTH_NAMES = SHORT_MONTH_NAMES.map((name) => name.toLowerCase());

const YEAR = String.raw`(?:19|20)\d\d`;
const MONTH_NUMBER = '(?:1[0-2]|0?[1-9])';
const MONTH_NAME = String.raw`(?:${MONTH_NAME_PATTERN})\.?`;
const MONTH = `(?:(?:${MONTH_NUMBER}|${MONTH_NUMERALS.join('|')}) ?月份?|${MONTH_NAME})`;
const QUARTER = '(?:q[1-4]|第?[1-4一二三四]季度?)';
const GAP = '[-/.,年 ]*';
const PLACE = String.raw`\d+|[一二三四五六七八九十]+|${MONTH_NAMES.join('|')}`;

const FORMS: Form[] = [
  { grain: 'year', hasYear: true, pattern: `(?:fy ?)?${YEAR} ?(?:年度?|财年)?` },
  { grain: 'quarter', hasYear: true, pattern: `${YEAR}${GAP}${QUARTER}|${QUARTER}${GAP}${YEAR}` },
  {
    grain: 'month',
    hasYear: true,
    pattern: `${YEAR}${GAP}(?:${MONTH}|${MONTH_NUMBER})|(?:${MONTH_NAME}|${MONTH_NUMBER}[-/])${GAP}${YEAR}`,
  },
  { grain: 'quarter', hasYear: false, pattern: QUARTER },
  { grain: 'month', hasYear: false, pattern: `${MONTH}|${MONTH_NUMBER} ${MONTH_NAME}` },
];
const NUMBERED_QUARTERS: Form = { grain: 'quarter', hasYear: false, pattern: '[1-4]' };
const NUMBERED_MONTHS: Form = { grain: 'month', hasYear: false, pattern: MONTH_NUMBER };

const TIME_NAME =
  /^[年月季]$|(?:年份|年度|财年|年月|月份|月度|季度|期间|账期|year|quarter|month|period|fy)$/i;
const ONE_PERIOD =
  /[\d一二三四五六七八九十本上下]|(?<![a-z])(?:per|this|last|next|prior|previous|current|full)(?![a-z])/i;

/** "Month" holds periods, while "3月份" and "Last month" hold amounts. */
export const namesTime = ({ name }: Column): boolean => TIME_NAME.test(name) && !ONE_PERIOD.test(name);

const fits = ({ pattern }: Form, text: string): boolean => new RegExp(`^(?:${pattern})$`, 'i').test(text);

/** The form of most of a text column's samples, or of both ends of a number column. */
export function formOf(column: Column): Form | undefined {
  const { name, type, samples = [], min, max } = column;
  const texts = type === 'number' ? [min ?? '', max ?? ''] : samples;
  // As a number, 2025.1 is both January and October.
  if (type === 'number' && !texts.every((text) => /^(\d\d?|\d{4}|\d{6})$/.test(text))) return undefined;
  const numbered = /季|quarter/i.test(name) ? NUMBERED_QUARTERS : /月|month/i.test(name) && NUMBERED_MONTHS;
  return [...FORMS, ...(numbered && namesTime(column) ? [numbered] : [])].find(
    (form) => texts.filter((text) => fits(form, text)).length > texts.length / 2,
  );
}

/** A filter's value in one of the forms: as a period such as `2025-Q1`, or as a month's or quarter's number if it has no year. */
export function plainPeriod(value: string): string {
  const form = FORMS.find((known) => fits(known, value));
  if (!form) return value;
  const [year = ''] = /\d{4}/.exec(value) ?? [];
  if (form.grain === 'year') return year;

  const [word = ''] = new RegExp(PLACE).exec(value.toLowerCase().replace(year, '')) ?? [];
  const place = monthNumber(word);
  if (!form.hasYear) return String(place);
  return form.grain === 'quarter' ? `${year}-Q${place}` : `${year}-${String(place).padStart(2, '0')}`;
}

export function yearSql(column: Column, form: Form): string {
  return String.raw`try_cast(regexp_extract(${textSql(column, form)}, '\d{4}') AS INTEGER)`;
}

/** The number of the period's first month. */
export function monthSql(column: Column, form: Form): string {
  if (form.grain === 'year') return '1';
  const word = String.raw`regexp_extract(regexp_replace(${textSql(column, form)}, '\d{4}', ''), '${PLACE}')`;
  const numbers = MONTH_NUMERALS.map((_, at) => String(at + 1));
  const words = [...numbers, ...MONTH_NUMERALS, ...MONTH_NAMES].map(sqlString).join(', ');
  const index = `(list_position([${words}], ltrim(${word}, '0')) - 1) % 12`;
  return form.grain === 'quarter' ? `${index} * 3 + 1` : `${index} + 1`;
}

/** Empty for a cell in any other form, such as 全年 among months. */
function textSql({ name }: Column, { pattern }: Form): string {
  return `regexp_extract(lower(trim(${sqlName(name)}::VARCHAR)), ${sqlString(`^(?:${pattern})$`)})`;
}
