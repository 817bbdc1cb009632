import { sqlName, sqlString } from '@app/core';
import type { TypedColumn } from '@app/sheets';
import type { Column } from '@app/sheets/reading.contract.js';
import type { DuckDBConnection } from '@duckdb/node-api';
import type { StoredTable } from '../stored-reading.contract.js';

const PREVIEW_ROWS = 5;
// Each distinct count holds a hash table, while each query reads the file's footer again.
const COLUMNS_PER_QUERY = 8;

type Statistics = [
  nulls: string,
  distinct: string,
  min: string | null,
  max: string | null,
  sum: string | null,
];

/** Taken from the written file, so that it shows exactly what a query will see. */
export async function describeParquet(
  connection: DuckDBConnection,
  typed: TypedColumn[],
  path: string,
): Promise<Pick<StoredTable, 'columns' | 'preview'>> {
  const select = async <Row>(list: string): Promise<Row[]> => {
    const sql = `SELECT ${list} FROM read_parquet(${sqlString(path)}, hive_partitioning = false) LIMIT ${PREVIEW_ROWS}`;
    return (await connection.runAndReadAll(sql)).getRowsJson() as Row[];
  };

  const columns: Column[] = [];
  for (let start = 0; start < typed.length; start += COLUMNS_PER_QUERY) {
    const batch = typed.slice(start, start + COLUMNS_PER_QUERY);
    const [row = []] = await select<Statistics[]>(batch.map(statisticsSql).join(', '));
    columns.push(...batch.map((column, at) => toColumn(column, row[at]!)));
  }
  return { columns, preview: await select<(string | null)[]>('COLUMNS(*)::VARCHAR') };
}

function statisticsSql({ name, type, shape }: TypedColumn): string {
  const column = sqlName(name);
  const sum = type === 'number' ? `${shape === 'float' ? 'fsum' : 'sum'}(${column})` : 'NULL';
  const figures = [
    `count(*) - count(${column})`,
    `count(DISTINCT ${column})`,
    `min(${column})`,
    `max(${column})`,
    sum,
  ];
  return `[${figures.map((figure) => `(${figure})::VARCHAR`).join(', ')}]`;
}

function toColumn({ name, type, unit }: TypedColumn, [nulls, distinct, min, max, sum]: Statistics): Column {
  return {
    name,
    type,
    unit,
    nulls: Number(nulls),
    distinct: Number(distinct),
    min,
    max,
    sum: sum ?? undefined,
  };
}
