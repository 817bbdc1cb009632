import { AppError, type Language, type Phrase } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import type { Result } from '../../analyst.contract.js';
import { isDate } from '../../column-roles.js';
import { escapeMarkdown, formatNumber, formatPercent, markdownTable } from '../../markdown.js';
import { type Condition, conditionSql, describeConditions } from '../../selection/filters.js';
import type { Rows } from '../../selection/select.js';
import { sentences, tableTitle } from '../../wording.js';

/** A computed number. An exact decimal is text. */
export type Amount = number | string;

export const SHOWN_ROWS = 30;

export const amountCell = (amount: Amount | null): string => (amount === null ? '' : formatNumber(amount));

export const percentCell = (fraction: number | null): string =>
  fraction === null ? '' : formatPercent(fraction);

export const signed = (text: string): string => (/^[\d,.]*[1-9]/.test(text) ? `+${text}` : text);

export function labelText(label: string | number | boolean | null, language: Language): string {
  return label === null ? { en: '(empty)', zh: '（空）' }[language] : String(label);
}

/** For a sentence, where a bare 8 would not read as a group. */
export function groupText(column: Column, label: string): string {
  return escapeMarkdown(
    /\p{L}/u.test(label) && column.type !== 'boolean' ? label : `${column.name} ${label}`,
  );
}

/** "1 row", "1,200 rows". */
export function counted(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Markdown blocks, and paragraphs made of sentences. What is empty or false is left out. */
export function compose(language: Language, ...blocks: (string | false | (Phrase | false)[])[]): string {
  return blocks
    .map((block) =>
      Array.isArray(block)
        ? sentences(
            block.filter((part) => part !== false),
            language,
          )
        : block,
    )
    .filter(Boolean)
    .join('\n\n');
}

/** A table without the columns that have nothing in them. */
export function filledTable(header: string[], rows: string[][]): string {
  const filled = (cells: string[]): string[] => cells.filter((_, at) => rows.some((row) => row[at]));
  return markdownTable(filled(header), rows.map(filled));
}

/** The rows that were read, as in "the 12 rows of “sales.csv” where Region = East". */
export function scopeText({ table, conditions }: Rows, count: number): Phrase {
  const source = tableTitle(table);
  const where = conditionsText(conditions);
  return {
    en: `the ${counted(count, 'row')} of ${source.en}${where.en && ` where ${where.en}`}`,
    zh: `${source.zh}${where.zh ? `中满足 ${where.zh} 的` : '的全部'} ${formatNumber(count)} 行`,
  };
}

export function conditionsText(conditions: Condition[]): Phrase {
  return {
    en: conditions.map((condition) => conditionText(condition, 'en')).join(', '),
    zh: conditions.map((condition) => conditionText(condition, 'zh')).join('，'),
  };
}

/** A bare number would read as a figure with no source. So a year is called one, and others are quoted as the query's code. */
function conditionText(condition: Condition, language: Language): string {
  const { column, op, values } = condition;
  const isBare = (value: unknown): boolean => /^-?[\d.]+$/.test(String(value));
  if (isDate(column)) {
    const named = values.map((value) =>
      isBare(value) ? { en: `year ${value}`, zh: `${value} 年` }[language] : value,
    );
    return escapeMarkdown(describeConditions([{ column, op, values: named }], language));
  }
  const code = conditionSql({ ...condition, op: op === '!=' ? '=' : op });
  if (!values.some(isBare) || /[`\r\n]/.test(code))
    return escapeMarkdown(describeConditions([condition], language));
  return `${op === '!=' ? { en: 'not ', zh: '非 ' }[language] : ''}\`${code}\``;
}

export function cutNote({ id, row_count }: Result, shown = SHOWN_ROWS): Phrase | false {
  return (
    row_count > shown && {
      en: `The table is cut short, and result ${id} has all of it.`,
      zh: `表格只显示了一部分，完整内容见结果 ${id}。`,
    }
  );
}

export function unsuitable(text: Phrase): AppError {
  return new AppError('bad_input', 'UNSUITABLE_INPUT', text);
}

/** The result's warnings offer near values for a filter that matched nothing. */
export function noRows(conditions: Condition[], { warnings }: Result): AppError {
  const text = (language: Language): string => describeConditions(conditions, language);
  const hints = warnings.map((warning) => ` ${warning}`).join('');
  return new AppError('bad_input', 'NO_ROWS', {
    en: `There are no rows to compute from${conditions.length > 0 ? ` where ${text('en')}` : ''}.${hints}`,
    zh: `没有${conditions.length > 0 ? `满足 ${text('zh')} 且` : ''}可供计算的行。${hints}`,
  });
}
