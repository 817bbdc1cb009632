import { headersOf } from '@app/analyst/analyst.contract.js';
import type { Figure, Result } from '@app/figures/figures.contract.js';
import { Alert, Pagination, Text } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DataTable, type DataTableProps } from '../ui/data-table.js';

/** A thousand rows at once take seconds to lay out. */
const PAGE_ROWS = 100;

interface Props extends Pick<DataTableProps, 'lead'> {
  result: Result;
  /** Its cell is marked. */
  figure?: Figure;
}

export function ResultTable({ result, figure, lead }: Props): ReactNode {
  const { t } = useTranslation();
  const { id, title, columns, rows, row_count: count, warnings } = result;
  const label = t('answer.result', { id });
  const [page, setPage] = useState(Math.floor((figure?.row ?? 0) / PAGE_ROWS) + 1);
  const first = (page - 1) * PAGE_ROWS;
  const onPage = <Item,>(items: Item[]): Item[] => items.slice(first, first + PAGE_ROWS);
  const marked =
    figure?.row === undefined
      ? undefined
      : { row: figure.row - first, column: columns.indexOf(figure.column!) };
  return (
    <>
      <Text size="xs" c="dimmed" fw={500}>
        {label} · {title && `${title} · `}
        {t('common.rows', { count })}
        {rows.length < count && ` · ${t('answer.shownRows', { shown: rows.length })}`}
      </Text>
      {warnings.map((warning) => (
        <Alert key={warning} role="note" color="orange" p="xs" icon={<TriangleAlert />}>
          {warning}
        </Alert>
      ))}
      <DataTable
        key={page}
        label={label}
        columns={headersOf(result)}
        rows={onPage(rows)}
        marked={marked}
        lead={lead && { ...lead, cells: onPage(lead.cells) }}
      />
      <Pagination
        size="sm"
        total={Math.ceil(rows.length / PAGE_ROWS)}
        value={page}
        onChange={setPage}
        withControls={false}
        hideWithOnePage
        getItemProps={(number) => ({ 'aria-label': t('transcript.page', { page: number }) })}
      />
    </>
  );
}
