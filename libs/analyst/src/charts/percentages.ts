import type { Origin } from '@app/figures';
import type { Result } from '../analyst.contract.js';
import type { Catalog } from '../catalog.js';
import type { Computed } from './compute-chart.js';

/** A column as it is, or a summary in the column's own scale, under the name that follows. */
const SUMMARY =
  /(?:select|,)\s*(?:round\(\s*)?(?:avg|mean|median|min|max|sum)\(\s*("(?:[^"]|"")+"|[^\s()"]+)\s*\)(?:\s*,\s*\d+\s*\))?\s+as\s+("(?:[^"]|"")+"|[^\s,]+)/gi;

const unquoted = (name: string): string => name.replace(/^"|"$/g, '').replaceAll('""', '"');

/** Notes which drawn columns hold the fractions of a column that its file wrote as percentages. */
export function withPercentages(computed: Computed, origins: Origin[], { tables }: Catalog): Computed {
  const { result, layout } = computed;
  if (layout.correlation || result.language !== 'sql') return computed;

  const columns = tables.flatMap((table) => table.columns);
  const percent = [...(layout.type === 'scatter' ? [layout.x] : []), ...layout.y].filter((at) => {
    const name = sourceColumn(result, at);
    const sources = columns.filter((column) => column.name === name);
    const { scale, isCount, typed } = origins[at]!;
    const isUnchanged = scale === 1 && !isCount && !typed.map(Number).includes(100);
    return isUnchanged && sources.length > 0 && sources.every((column) => column.isPercentage);
  });
  return percent.length > 0 ? { ...computed, layout: { ...layout, percent } } : computed;
}

function sourceColumn({ code, columns }: Result, at: number): string {
  const summary = [...code.matchAll(SUMMARY)].find(([, , alias]) => unquoted(alias!) === columns[at]);
  return summary ? unquoted(summary[1]!) : columns[at]!;
}
