import { headersOf, type Result } from '@app/analyst/analyst.contract.js';
import type { Figure } from '@app/figures/figures.contract.js';
import { Alert, Stack, Text } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import classes from '../transcript/transcript.module.css';
import { DataTable } from '../ui/data-table.js';
import { ResultDownloads } from './result-downloads.js';

interface Props {
  taskId: string;
  result: Result;
  /** Its cell is marked. */
  figure?: Figure;
  /** Stands before the code, which fewer readers want. */
  children?: ReactNode;
}

export function ResultPanel({ taskId, result, figure, children }: Props): ReactNode {
  const { t } = useTranslation();
  const { id, title, code, columns, rows, row_count: count, warnings } = result;
  const label = t('answer.result', { id });
  const marked =
    figure?.row === undefined ? undefined : { row: figure.row, column: columns.indexOf(figure.column!) };
  return (
    <Stack gap={6}>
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
      <DataTable label={label} columns={headersOf(result)} rows={rows} marked={marked} />
      <ResultDownloads taskId={taskId} resultId={id} />
      {children}
      <pre className={classes.code}>{code}</pre>
    </Stack>
  );
}
