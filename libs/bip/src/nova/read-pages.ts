import PQueue from 'p-queue';
import { isOfKind } from './failures.js';
import type { Scan } from './portal.js';
import { mergeFields, type Paging, type Rows } from './read-rows.js';

export type Page = Rows & Pick<Paging, 'total' | 'hasMore'>;

export interface Limits {
  maxRows: number;
  concurrency: number;
}

/** Undefined for a page that is lost. */
type FetchPage = (number: number) => Promise<Page | undefined>;

const ROUNDS = 4;
/** After this many the portal is taken to be down, and is spared the rest. */
const MOST_LOST_PAGES = 3;

/** Reads a list to its end. Its page size is that of the first page, whatever was asked for. */
export function readPages(
  first: Page,
  fetchPage: (number: number) => Promise<Page>,
  limits: Limits,
): Promise<Scan> {
  const tryPage: FetchPage = (number) =>
    fetchPage(number).catch((error: unknown) => {
      if (isOfKind(error, 'outside_failure', 'too_fast')) return undefined;
      throw error;
    });
  return first.total === undefined
    ? readInTurn(first, tryPage, limits)
    : readAtOnce(first, first.total, tryPage, limits);
}

/**
 * Paging is by offset, so a row that comes or goes moves all the others. Each page tells the total at its moment, and
 * those from before a change are read again.
 */
async function readAtOnce(
  first: Page,
  total: number,
  fetchPage: FetchPage,
  { maxRows, concurrency }: Limits,
): Promise<Scan> {
  const pages = new Map([[1, first]]);
  let lost = 0;

  const needed = (): number[] => {
    const size = pages.get(1)!.rows.length || Infinity;
    return Array.from({ length: Math.max(1, Math.ceil(Math.min(total, maxRows) / size)) }, (_, n) => n + 1);
  };
  const outdated = (): number[] => needed().filter((number) => pages.get(number)?.total !== total);
  const read = async (number: number): Promise<void> => {
    if (lost >= MOST_LOST_PAGES) return;
    const page = await fetchPage(number);
    if (page) pages.set(number, page);
    else lost++;
    total = page?.total ?? total;
  };

  const queue = new PQueue({ concurrency });
  for (let round = 1, wanted = outdated(); ; round++) {
    await queue.addAll(wanted.map((number) => () => read(number))).finally(() => queue.clear());
    const found = needed().flatMap((number) => pages.get(number) ?? []);
    const scan = { ...joined(found, maxRows), total };

    wanted = outdated();
    if (wanted.length === 0 && scan.read === Math.min(total, maxRows)) {
      return total > maxRows ? { ...scan, gap: 'row_cap' } : scan;
    }
    if (lost > 0) return { ...scan, gap: 'lost_page' };
    if (round === ROUNDS) return { ...scan, gap: 'changed' };
    // As many rows came as went, so no total tells which pages are from before.
    if (wanted.length === 0) wanted = needed();
  }
}

/** With no total, only the portal's word or an empty page ends a list. */
async function readInTurn(first: Page, fetchPage: FetchPage, { maxRows }: Limits): Promise<Scan> {
  const pages = [first];
  const ids = new Set(first.rows.map(({ id }) => id));
  const scan = (gap?: Scan['gap']): Scan => ({ ...joined(pages, maxRows), ...(gap && { gap }) });
  while (ids.size <= maxRows) {
    const last = pages.at(-1)!;
    if (last.hasMore === false || last.rows.length === 0) return scan();
    const page = await fetchPage(pages.length + 1);
    const isRepeat = page?.rows.length && page.rows.every(({ id }) => ids.has(id));
    if (!page || isRepeat) return scan('lost_page');
    pages.push(page);
    for (const { id } of page.rows) ids.add(id);
  }
  return scan('row_cap');
}

function joined(pages: Page[], maxRows: number): Scan {
  const byId = new Map(pages.flatMap((page) => page.rows).map((row) => [row.id, row]));
  const rows = [...byId.values()].slice(0, maxRows);
  const fields = mergeFields(pages.flatMap((page) => page.fields));
  return { fields, rows, read: rows.length, total: rows.length };
}
