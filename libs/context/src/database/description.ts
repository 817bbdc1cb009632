import { AppError, type Phrase } from '@app/core';

export interface Table {
  /** In PostgreSQL, with its schema in front unless that is `public`. */
  name: string;
  type: 'table' | 'view';
  columns: {
    name: string;
    type: string;
    nullable: boolean;
    default?: string;
    unit?: string;
    comment?: string;
  }[];
  comment?: string;
  /** As of the last ANALYZE. */
  estimatedRows?: number;
  /** These three are for an uploaded file's table. */
  fileId?: number;
  file?: string;
  rows?: number;
}

export interface Index {
  table: string;
  name: string;
  columns: string[];
  unique: boolean;
  /** Only for a partial index or one on an expression, of which the columns do not tell all. */
  definition?: string;
}

export interface Constraint {
  table: string;
  type: 'primary key' | 'foreign key' | 'unique' | 'check' | 'exclusion';
  name?: string;
  columns?: string[];
  references?: { table: string; columns: string[] };
  definition?: string;
}

/** One database, whatever its engine. It holds no value of any row. */
export interface Description {
  tables: Table[];
  indexes: Index[];
  constraints: Constraint[];
  /** The most wanted first. */
  queries: { sql: string }[];
  metrics: object;
}

export function unavailable(reason: Phrase): AppError {
  return new AppError('outside_failure', 'DATABASE_UNAVAILABLE', reason);
}

/** Atrium's database is known by these columns of its accounts, so that no other path, name or copy gets past. */
export const ACCOUNT_COLUMNS = ['username_key', 'password_hash', 'ekuaibao_staff'];

export function atriumsOwn(): AppError {
  return unavailable({
    en: "It holds Atrium's own tables, which are never shown.",
    zh: '它包含 Atrium 自己的表，这些表不会提供。',
  });
}
