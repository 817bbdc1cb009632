import { sqlName, sqlString } from '@app/core';
import type { NumberShape, TypedColumn, TypedTable } from '@app/sheets';
import type { DuckDBConnection } from '@duckdb/node-api';

const SQL_TYPES = { text: 'VARCHAR', date: 'DATE', datetime: 'TIMESTAMP', time: 'TIME', boolean: 'BOOLEAN' };

// Decimals up to this width are 64-bit integers inside, and many times faster than wider ones.
const FAST_WIDTH = 18;

/** Values travel as text and DuckDB casts them, so a decimal never passes through a float. */
export async function writeParquet(
  connection: DuckDBConnection,
  { columns, rows }: TypedTable,
  path: string,
): Promise<void> {
  await connection.run(`CREATE TABLE staged (${columns.map((_, at) => `c${at} VARCHAR`).join(', ')})`);

  const appender = await connection.createAppender('staged');
  for (let row = 0; row < rows; row++) {
    for (const { values } of columns) {
      const value = values[row];
      if (typeof value === 'string') appender.appendVarchar(value);
      else appender.appendNull();
    }
    appender.endRow();
  }
  appender.closeSync();

  const casts = columns.map((column, at) => `staged.c${at}::${sqlType(column)} AS ${sqlName(column.name)}`);
  await connection.run(
    `COPY (SELECT ${casts.join(', ')} FROM staged) TO ${sqlString(path)} (FORMAT parquet, COMPRESSION zstd)`,
  );
  await connection.run('DROP TABLE staged');
}

function sqlType({ type, shape }: TypedColumn): string {
  return type === 'number' ? numberType(shape) : SQL_TYPES[type];
}

function numberType(shape: NumberShape = 'float'): string {
  if (shape === 'float') return 'DOUBLE';
  if (shape.whole + shape.scale > FAST_WIDTH) return `DECIMAL(38, ${shape.scale})`;
  return shape.scale === 0 ? 'BIGINT' : `DECIMAL(${FAST_WIDTH}, ${shape.scale})`;
}
