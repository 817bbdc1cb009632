import PQueue from 'p-queue';
import { isOfKind } from './failures.js';
import type { Scan } from './portal.js';
import { mergeFields, type Rows } from './read-rows.js';

export interface Page extends Rows {
  total: number;
  size: number;
}

const ROUNDS = 4;
/** After this many the portal is taken to be down, and is spared the rest. */
const MOST_LOST_PAGES = 3;

/**
 * Reads a list to its end. Paging is by offset, so a row that comes or goes moves all the others. Each page tells
 * the total at its moment, and those from before a change are read again.
 */
export async function readPages(
  first: Page,
  fetchPage: (number: number) => Promise<Page>,
  { maxRows, concurrency }: { maxRows: number; concurrency: number },
): Promise<Scan> {
  const pages = new Map([[1, first]]);
  const lost = new Set<number>();
  let { total } = first;

  const needed = (): number[] =>
    Array.from({ length: Math.max(1, Math.ceil(Math.min(total, maxRows) / first.size)) }, (_, n) => n + 1);
  const outdated = (): number[] => needed().filter((number) => pages.get(number)?.total !== total);
  const read = async (number: number): Promise<void> => {
    if (lost.size >= MOST_LOST_PAGES) return;
    try {
      const page = await fetchPage(number);
      pages.set(number, page);
      total = page.total;
    } catch (error) {
      if (!isOfKind(error, 'outside_failure', 'too_fast')) throw error;
      lost.add(number);
    }
  };

  const queue = new PQueue({ concurrency });
  for (let round = 1, wanted = outdated(); ; round++) {
    await queue.addAll(wanted.map((number) => () => read(number))).finally(() => queue.clear());
    const found = needed().flatMap((number) => pages.get(number) ?? []);
    const byId = new Map(found.flatMap((page) => page.rows).map((row) => [row.id, row]));
    const rows = [...byId.values()].slice(0, maxRows);
    const scan = {
      fields: mergeFields(found.flatMap((page) => page.fields)),
      rows,
      read: rows.length,
      total,
    };

    wanted = outdated();
    if (wanted.length === 0 && rows.length === Math.min(total, maxRows)) {
      return total > maxRows ? { ...scan, gap: 'row_cap' } : scan;
    }
    if (lost.size > 0) return { ...scan, gap: 'lost_page' };
    if (round === ROUNDS) return { ...scan, gap: 'changed' };
    // As many rows came as went, so no total tells which pages are from before.
    if (wanted.length === 0) wanted = needed();
  }
}
