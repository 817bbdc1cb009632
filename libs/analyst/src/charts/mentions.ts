import { escapePattern } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import { isDate } from '../column-roles.js';
import type { Filter } from '../tools.contract.js';

/** What a question says about one table. */
export interface Mentions {
  /** In the order that they are named. */
  columns: Column[];
  filters: Filter[];
  /** Whether a column was recognised by only a part of its name. */
  isLoose: boolean;
  /** The question without them. */
  rest: string;
}

const PERIOD = /(?<!\d)((?:19|20)\d\d)(?!\d)\s*年?(?:\s*-?\s*q([1-4])|-(\d\d)(?![\d-])|(\d\d?)\s*月份?)?/g;
const SYNONYMS = [
  ['价格', '单价', '售价'],
  ['区域', '地区', '大区'],
  ['销量', '销售量', '销售数量'],
  ['销售额', '销售金额'],
  ['收入', '营收'],
];

export const normalized = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ')
    .toLowerCase();

export function mentionsIn(question: string, columns: Column[]): Mentions {
  let rest = normalized(question);
  /** Blanks the word out, so that no shorter name is found inside it and the other words keep their places. */
  const take = (word: string): number => {
    const escaped = escapePattern(word);
    const [before, after] = [
      /^\w/.test(word) ? '(?<![a-z\\d])' : '',
      /\w$/.test(word) ? '(e?s)?(?![a-z\\d])' : '',
    ];
    const pattern = new RegExp(before + escaped + after, 'gu');
    const at = word ? rest.search(pattern) : -1;
    if (at >= 0) rest = rest.replace(pattern, ({ length }) => ' '.repeat(length));
    return at;
  };

  let isLoose = false;
  const places = new Map<Column, number>();
  const values = new Map<Column, string[]>();
  const exact = columns.flatMap((column) => [
    ...[normalized(column.name), bareName(column)].map((word) => ({ column, word, value: undefined })),
    ...(column.samples ?? [])
      .filter(({ length }) => length > 1)
      .map((value) => ({ column, word: normalized(value), value })),
  ]);
  const loose = columns.flatMap((column) =>
    partsOf(bareName(column)).map((word) => ({ column, word, value: undefined })),
  );
  const unique = loose.filter(
    ({ word, column }) => !loose.some((other) => other.word === word && other.column !== column),
  );
  for (const candidates of [exact, unique]) {
    for (const { column, word, value } of candidates.sort((a, b) => b.word.length - a.word.length)) {
      const at = take(word);
      if (at < 0) continue;
      isLoose ||= candidates === unique;
      if (value !== undefined) values.set(column, [...(values.get(column) ?? []), value]);
      else if (!places.has(column)) places.set(column, at);
    }
  }

  const [date, ...otherDates] = columns.filter(isDate);
  if (date && otherDates.length === 0) {
    rest = rest.replace(PERIOD, (_, year: string, quarter?: string, digits?: string, month = digits) => {
      const part = quarter ? `-Q${quarter}` : month ? `-${String(month).padStart(2, '0')}` : '';
      values.set(date, [...(values.get(date) ?? []), year + part]);
      return ' ';
    });
  }
  return {
    columns: [...places].sort(([, a], [, b]) => a - b).map(([column]) => column),
    filters: [...values].map(([{ name }, chosen]) => ({ column: name, op: '=', values: chosen })),
    isLoose,
    rest,
  };
}

const bareName = ({ name }: Column): string => normalized(name).replace(/\s*[([【].*[)\]】]$/, '');

/** 收入 may stand for 销售收入, 预算 for 预算金额, and "price" for "Unit Price". */
function partsOf(name: string): string[] {
  const parts = /\p{Script=Han}/u.test(name)
    ? [name.slice(0, 2), name.slice(-2), name.slice(-3)]
    : [...name.split(/[\s/]+/), name.replace(/s$/, '')].filter(({ length }) => length > 3);
  return [...parts, ...SYNONYMS.filter((words) => words.some((word) => name.includes(word))).flat()];
}
