import { type Language, type Phrase, sqlName, sqlString } from '@app/core';

/** A select list of expressions under their headings. */
export function selectList(language: Language, ...items: [sql: string, heading: Phrase | string][]): string {
  return items
    .map(
      ([sql, heading]) => `${sql} AS ${sqlName(typeof heading === 'string' ? heading : heading[language])}`,
    )
    .join(',\n  ');
}

/** One row for each item. Several of these in a select list run side by side, in one pass over the table. */
export function listSql(items: string[]): string {
  return `unnest([${items.join(', ')}])`;
}

export const COLUMN: Phrase = { en: 'Column', zh: '列' };
export const REMARK: Phrase = { en: 'Remark', zh: '说明' };
export const ROWS: Phrase = { en: 'Rows', zh: '行数' };

/** The remarks whose tests hold. They are made in SQL, so that they stay true when the query runs on other data. */
export function remarksSql(language: Language, ...remarks: [test: string, remark: Phrase][]): string {
  const cases = remarks.map(([test, remark]) => `CASE WHEN ${test} THEN ${sqlString(remark[language])} END`);
  return `nullif(concat_ws('${{ en: '; ', zh: '；' }[language]}',\n    ${cases.join(',\n    ')}), '')`;
}
