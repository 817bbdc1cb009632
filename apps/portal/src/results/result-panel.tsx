import { headersOf, type Result } from '@app/analyst/analyst.contract.js';
import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import classes from '../transcript/transcript.module.css';
import { DataTable } from '../ui/data-table.js';

export function ResultPanel({ result }: { taskId: string; result: Result }): ReactNode {
  const { t } = useTranslation();
  const { id, code, rows, row_count: count } = result;
  const label = t('answer.result', { id });
  return (
    <Stack gap={6}>
      <Text size="xs" c="dimmed" fw={500}>
        {label} · {t('common.rows', { count })}
        {rows.length < count && ` · ${t('answer.shownRows', { shown: rows.length })}`}
      </Text>
      <pre className={classes.code}>{code}</pre>
      <DataTable label={label} columns={headersOf(result)} rows={rows} />
    </Stack>
  );
}
