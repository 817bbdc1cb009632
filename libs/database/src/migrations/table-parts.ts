import type { TableColumnOptions, TableOptions } from 'typeorm';

// Only types that SQLite and PostgreSQL share. Times are epoch milliseconds in a bigint, and JSON is text.
type Type = 'varchar' | 'text' | 'integer' | 'bigint' | 'boolean';

export const column = (name: string, type: Type): TableColumnOptions => ({ name, type });
export const optional = (name: string, type: Type): TableColumnOptions => ({ name, type, isNullable: true });
export const unique = (name: string, type: Type): TableColumnOptions => ({ name, type, isUnique: true });
export const key = (name: string, type: Type): TableColumnOptions => ({ name, type, isPrimary: true });
export const counter = (name: string): TableColumnOptions => ({
  ...key(name, 'integer'),
  isGenerated: true,
  generationStrategy: 'increment',
});
export const refersTo = (tables: Record<string, string>): TableOptions['foreignKeys'] =>
  Object.entries(tables).map(([name, table]) => ({
    columnNames: [name],
    referencedTableName: table,
    referencedColumnNames: ['id'],
  }));
