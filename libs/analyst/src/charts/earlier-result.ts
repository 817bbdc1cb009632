import { sqlName } from '@app/core';
import type { Origin } from '@app/figures';
import type { Column } from '@app/sheets/reading.contract.js';
import type { Result } from '../analyst.contract.js';
import { parseSpan } from '../selection/periods.js';
import { unsuitable } from './wording.js';

const DECIMAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;

export function findResult(id: string, results: Result[]): Result {
  const result = results.find((known) => known.id === id.toLowerCase());
  if (result) return result;
  const ids = results.map((known) => known.id).join(', ');
  throw unsuitable({
    en: `There is no result ${id}. The results of this question are: ${ids || 'none'}.`,
    zh: `没有名为 ${id} 的结果。本次提问的结果：${ids || '无'}。`,
  });
}

/** Describes a result's columns as a table's are, so that axes are picked from both in one way. */
export function columnsOf({ columns, rows }: Result): Column[] {
  return columns.map((name, at) => {
    const cells = rows.map((row) => row[at]).filter((cell) => cell !== null);
    const isNumber = cells.every((cell) => typeof cell === 'number' || DECIMAL.test(String(cell)));
    const [nulls, distinct] = [rows.length - cells.length, new Set(cells).size];
    return { name, type: isNumber ? 'number' : 'text', nulls, distinct, min: null, max: null };
  });
}

/** Four digits alone may be a shop's number as well as a year. */
export function holdsPeriods({ rows }: Result, at: number): boolean {
  return rows.every((row) => row[at] === null || (parseSpan(String(row[at]))?.period ?? 'year') !== 'year');
}

/** The result's query, to select from. */
export function asTable({ id, code }: Result): string {
  return `(\n${code.replace(/;\s*(--.*\s*)*$/, '')}\n) AS ${sqlName(id)}`;
}

/** Refuses a column that holds numbers which were typed into the code. */
export function requireComputed(result: Result, at: number, { fromData, typed, mixedUnits }: Origin): void {
  const column = result.columns[at]!;
  // 0 and 1 are how SQL counts and fills in.
  const constants = new Set(typed.map(Number).filter((value) => value !== 0 && value !== 1));
  if (!fromData || result.rows.some((row) => constants.has(Number(row[at])))) {
    throw unsuitable({
      en: `${column} in ${result.id} holds numbers that were typed into the code. A chart shows only what is computed from the tables.`,
      zh: `${result.id} 的“${column}”含有直接写在代码里的数字。图表只能绘制由数据表计算出的结果。`,
    });
  }
  if (mixedUnits) {
    throw unsuitable({
      en: `${column} in ${result.id} mixes ${mixedUnits.join(' and ')}. Convert them to one unit first.`,
      zh: `${result.id} 的“${column}”混用了 ${mixedUnits.join(' 和 ')}，请先换算成同一单位。`,
    });
  }
}
