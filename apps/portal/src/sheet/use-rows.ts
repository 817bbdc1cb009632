import type { FileDetail, RowPage } from '@app/files/files.contract.js';
import { useIsFetching, useQueries, useQueryClient } from '@tanstack/react-query';
import { request } from '../api/request.js';
import { asPercentage } from './cell-text.js';
import { indexesOf, type Span } from './geometry.js';

const PAGE_CELLS = 20_000;
const LONGEST_PAGE = 500;

type Row = RowPage['rows'][number];

interface Rows {
  /** Undefined until its page has arrived. */
  rowAt: (index: number) => Row | undefined;
  error: Error | null;
  retry: () => void;
}

/** Fetches one page at a time, so that the pages which a dragged scrollbar passes are never asked for. */
export function useRows({ id, version, tables }: FileDetail, table: number, { first, end }: Span): Rows {
  const queryClient = useQueryClient();
  const limit = Math.min(LONGEST_PAGE, Math.ceil(PAGE_CELLS / tables[table]!.columns.length));
  const firstPage = Math.floor(first / limit);
  const wanted = indexesOf({ first: firstPage, end: Math.ceil(end / limit) });

  const queryKey = ['rows', id, version, table];
  const isBusy = useIsFetching({ queryKey }) > 0;
  const next = wanted.find(
    (page) => (queryClient.getQueryState([...queryKey, page])?.status ?? 'pending') === 'pending',
  );
  const pages = useQueries({
    queries: wanted.map((page) => ({
      queryKey: [...queryKey, page],
      queryFn: () =>
        request<RowPage>(
          'GET',
          `/files/${id}/rows?version=${version}&table=${table}&offset=${page * limit}&limit=${limit}`,
        ).then(shownRows),
      enabled: !isBusy && page === next,
      staleTime: Infinity,
      gcTime: 60_000,
    })),
  });

  const failed = pages.find(({ error }) => error);
  return {
    rowAt: (index) => pages[Math.floor(index / limit) - firstPage]?.data?.[index % limit],
    error: failed?.error ?? null,
    retry: () => void failed?.refetch(),
  };
}

function shownRows({ rows, percentages }: RowPage): Row[] {
  return rows.map(({ row, cells }) => ({
    row,
    cells: cells.map((cell, at) => (cell && percentages.includes(at) ? asPercentage(cell) : cell)),
  }));
}
