import { AppError, type Language, type Phrase, sqlName, sqlString } from '@app/core';
import type { CatalogColumn } from '../catalog.js';
import { isDate } from '../column-roles.js';
import type { Filter } from '../tools.contract.js';
import { checkGrain, parseSpan } from './periods.js';

/** A filter whose column has been found in its table. */
export type Condition = Omit<Filter, 'column'> & { column: CatalogColumn };

const NUMBER = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i;

/** Starts with a line break, and is empty when there is nothing to test. */
export function whereSql(conditions: Condition[], ...more: string[]): string {
  const tests = [...conditions.map(conditionSql), ...more];
  return tests.length > 0 ? `\nWHERE ${tests.join(' AND ')}` : '';
}

export function conditionSql({ column, op, values }: Condition): string {
  const name = sqlName(column.name);
  if (op === 'empty') return `${name} IS NULL`;
  if (op === 'not_empty') return `${name} IS NOT NULL`;

  const texts = values.map(String);
  const takesSeveral = op === '=' || op === '!=';
  if (texts.length === 0 || (texts.length > 1 && !takesSeveral)) throw unsuitable(column, op, texts);
  const test = (isDate(column) ? periodTest : valueTest)(column, takesSeveral ? '=' : op, texts);
  // "Not returned" includes the rows that say nothing.
  return op === '!=' ? `(${test}) IS NOT TRUE` : test;
}

function valueTest(column: CatalogColumn, op: string, texts: string[]): string {
  const isNumber = column.type === 'number';
  if (isNumber && !texts.every((text) => NUMBER.test(text))) throw unsuitable(column, op, texts);
  const list = (isNumber ? texts : texts.map(sqlString)).join(', ');
  return texts.length > 1 ? `${sqlName(column.name)} IN (${list})` : `${sqlName(column.name)} ${op} ${list}`;
}

function periodTest(column: CatalogColumn, op: string, texts: string[]): string {
  const name = sqlName(column.name);
  const tests = texts.map((text) => {
    const span = parseSpan(text);
    if (!span) throw unsuitable(column, op, texts);
    checkGrain(column, span.period);
    const from = (day: string): string => `${name} >= DATE '${day}'`;
    const before = (day: string): string => `${name} < DATE '${day}'`;
    if (op === '=') return `${from(span.start)} AND ${before(span.end)}`;
    return (op.startsWith('>') ? from : before)(op === '>=' || op === '<' ? span.start : span.end);
  });
  return tests.length > 1 ? `(${tests.map((test) => `(${test})`).join(' OR ')})` : tests[0]!;
}

const SIGNS = { '=': '=', '!=': '≠', '>': '>', '>=': '≥', '<': '<', '<=': '≤' };
const EMPTINESS: Record<string, Phrase> = {
  empty: { en: ' is empty', zh: '为空' },
  not_empty: { en: ' is not empty', zh: '不为空' },
};

/** Plain text, such as `区域 = 华东，日期 = 2025-03`. */
export function describeConditions(
  conditions: (Omit<Filter, 'column'> & { column: { name: string } })[],
  language: Language,
): string {
  return conditions
    .map(({ column, op, values }) =>
      op === 'empty' || op === 'not_empty'
        ? column.name + EMPTINESS[op]![language]
        : `${column.name} ${SIGNS[op]} ${values.join(' / ')}`,
    )
    .join(language === 'zh' ? '，' : ', ');
}

function unsuitable({ name, type }: CatalogColumn, op: string, texts: string[]): AppError {
  const filter = `${name} ${op} ${JSON.stringify(texts)}`;
  return new AppError('bad_input', 'UNSUITABLE_FILTER', {
    en: `The filter ${filter} does not suit a ${type} column. A comparison takes one value, and a date is written as 2025, 2025-Q2, 2025-03 or 2025-03-15.`,
    zh: `筛选条件 ${filter} 不适用于 ${type} 类型的列。比较只能带一个值，日期应写作 2025、2025-Q2、2025-03 或 2025-03-15。`,
  });
}
