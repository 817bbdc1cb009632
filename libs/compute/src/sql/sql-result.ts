import type { Language } from '@app/core';
import { KEPT_ROWS, type Result } from '@app/figures/figures.contract.js';
import type { QueryResult } from './query.js';
import { warningsOf } from './query-warnings.js';

export function sqlResult(id: string, sql: string, outcome: QueryResult, language: Language): Result {
  const { columns, rows, rowCount, origins } = outcome;
  return {
    id,
    language: 'sql',
    code: sql,
    columns,
    units: origins.map(({ unit }) => unit ?? null),
    rows: rows.slice(0, KEPT_ROWS),
    row_count: rowCount,
    warnings: warningsOf(outcome, language),
  };
}
