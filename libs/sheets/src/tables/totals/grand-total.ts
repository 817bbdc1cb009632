import { note } from '../../notes.js';
import type { ReadingNote } from '../../reading.contract.js';
import type { Layout } from '../layout.js';
import { without } from '../region.js';
import { distanceOf, isNear } from './add-up.js';
import type { Candidate } from './candidates.js';
import { type Fit, fitOf, Sums } from './sums.js';
import type { TableRows } from './table-rows.js';

const MAX_TABLES = 50;

/**
 * A table's last total may also count the tables stacked above it, which `above` lists from the top. If it does, or
 * comes close to that, it is tied out against them all.
 */
export function matchGrandTotal(table: TableRows, candidates: Candidate[], above: Layout[]): ReadingNote[] {
  const total = candidates.findLast(({ word, hasGap }) => (word ? /total|hint/.test(word) : hasGap));
  if (!total || above.length === 0 || total.match?.fit.differing.length === 0) return [];

  const out = candidates.filter(({ isOut }) => isOut).map(({ at }) => table.rows[at]!);
  const own = without(table.rows.subarray(0, total.at), out);
  let sums = Sums.of({ ...table, rows: own }, 0, own.length);
  let best: { fit: Fit; top: number } | undefined;
  for (const layout of above.slice(-MAX_TABLES).reverse()) {
    sums = sums.plus(sumsOf(layout, table));
    const fit = fitOf(table.amounts, table.values(total.at), sums);
    if (distanceOf(fit) < distanceOf(best?.fit ?? total.match?.fit ?? total.miss))
      best = { fit, top: layout.area.top };
  }
  if (!best || !convinces(total, best.fit)) return [];

  Object.assign(total, { isOut: true, match: { end: 0, fit: best.fit } });
  const [row, top] = [table.rows[total.at]! + 1, best.top + 1];
  return [
    note(
      'grand_total',
      `The total in row ${row} is not of this table alone: it is checked against all the tables from row ${top} down.`,
      `第 ${row} 行的合计不只包含本表，已按第 ${top} 行起的各表之和核对。`,
    ),
  ];
}

/** An amount may stand in another column of the table above, under the same name. */
function sumsOf({ columns, rows }: Layout, { amounts, cells }: TableRows): Sums {
  const placed = amounts.map((amount) => ({
    ...amount,
    index: columns.find(({ name }) => name === amount.name)?.index ?? amount.index,
  }));
  return Sums.of({ amounts: placed, cells, rows }, 0, rows.length);
}

function convinces({ isOut, word }: Candidate, fit: Fit): boolean {
  if (isOut) return isNear(fit, 0.1);
  return fit.differing.length === 0 && fit.digits >= (word ? 2 : 4);
}
