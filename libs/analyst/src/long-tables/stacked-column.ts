import { Decimal } from 'decimal.js';
import type { CatalogColumn } from '../catalog-table.js';
import { isEmpty } from './series.js';

const SAMPLES = 12;
const Exact = Decimal.clone({ precision: 60 });

/** The statistics of columns put one below another, from their own. */
export function stackedColumn(name: string, stacked: CatalogColumn[], nulls: number): CatalogColumn {
  const filled = stacked.filter((column) => !isEmpty(column));
  const { type, unit } = filled.find((column) => column.type === 'datetime') ?? filled[0] ?? stacked[0]!;
  const compare = (a: string, b: string): number =>
    type === 'number' ? Number(a) - Number(b) : Buffer.compare(Buffer.from(a), Buffer.from(b));
  // A label stands in every period, and is the same column each time.
  const different = [...new Set(filled)];
  const ends = different.flatMap(({ min, max }) => [min!, max!]).sort(compare);

  return {
    name,
    type,
    unit,
    nulls,
    ...distinctValues(different),
    min: ends[0] ?? null,
    max: ends.at(-1) ?? null,
    ...(type === 'number' && {
      sum: filled.reduce((sum, column) => sum.plus(column.sum!), new Exact(0)).toFixed(),
    }),
  };
}

function distinctValues(
  columns: CatalogColumn[],
): Pick<CatalogColumn, 'distinct' | 'distinctAtLeast' | 'samples'> {
  const seen = [...new Set(columns.flatMap(({ samples = [] }) => samples))];
  const isExact =
    columns.length < 2 || columns.every(({ samples, distinct }) => samples?.length === distinct);
  const distinct = columns.reduce((most, column) => Math.max(most, column.distinct), seen.length);
  return {
    distinct,
    ...(!isExact && { distinctAtLeast: true }),
    ...(seen.length > 0 && { samples: seen.slice(0, SAMPLES) }),
  };
}
