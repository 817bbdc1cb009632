import { headersOf } from '@app/analyst/analyst.contract.js';
import type { Figure, Result } from '@app/figures/figures.contract.js';
import { Alert, Text } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { DataTable, type DataTableProps } from '../ui/data-table.js';

interface Props extends Pick<DataTableProps, 'lead'> {
  result: Result;
  /** Its cell is marked. */
  figure?: Figure;
}

export function ResultTable({ result, figure, lead }: Props): ReactNode {
  const { t } = useTranslation();
  const { id, title, columns, rows, row_count: count, warnings } = result;
  const label = t('answer.result', { id });
  const marked =
    figure?.row === undefined ? undefined : { row: figure.row, column: columns.indexOf(figure.column!) };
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
      <DataTable label={label} columns={headersOf(result)} rows={rows} marked={marked} lead={lead} />
    </>
  );
}
