import { sqlName, sqlString } from '@app/core';
import { type DuckDBConnection, DuckDBDecimalType } from '@duckdb/node-api';
import type { QueryTable, TablePart } from './query.js';

/** Decimals are stored narrow, for speed, and widened here so that a product of two cannot overflow. */
export async function tableSql(
  connection: DuckDBConnection,
  { columns, parts }: QueryTable,
  lastColumn?: (part: number) => string,
): Promise<string> {
  const names = columns.map(({ name }) => sqlName(name));
  const stored = parts.map((part, at) => partSql(part, names, lastColumn?.(at))).join(' UNION ALL ');
  const shape = await connection.run(`FROM (${stored}) LIMIT 0`);
  const all = shape.columnNames().map(sqlName);
  const widened = all.map((name, index) => {
    const type = shape.columnType(index);
    return type instanceof DuckDBDecimalType ? `${name}::DECIMAL(38, ${type.scale}) AS ${name}` : name;
  });
  return `SELECT ${widened.join(', ')} FROM (${stored})`;
}

function partSql({ parquetPath, cells }: TablePart, names: string[], lastColumn?: string): string {
  const values = cells.map((cell) => {
    if ('column' in cell) return sqlName(cell.column);
    if ('date' in cell) return `DATE ${sqlString(cell.date)}`;
    return cell.text === null ? 'NULL' : sqlString(cell.text);
  });
  const list = values
    .map((value, index) => `${value} AS ${names[index]}`)
    .concat(lastColumn ?? [])
    .join(', ');
  return `SELECT ${list} FROM read_parquet(${sqlString(parquetPath)}, hive_partitioning = false)`;
}
