import type { FileDetail } from '@app/files/files.contract.js';
import type { ResultTable, ServerResult } from '@app/mcp/servers.contract.js';
import { Alert, Anchor, Button, Group, Paper, Stack, Text } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Info, MessageSquare, Save } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { filesQuery } from '../api/queries.js';
import { request } from '../api/request.js';
import { DataTable } from '../ui/data-table.js';
import { ErrorAlert } from '../ui/error-alert.js';

const SHOWN_ROWS = 100;

/** All of it comes from another server, so it is shown as plain text and never as Markdown or a link. */
export function CallResult({ taskId, result }: { taskId: string; result: ServerResult }): ReactNode {
  const { t } = useTranslation();
  const { server, tool, structured, tables, notes } = result;
  const title = t('servers.resultOf', { server, tool });
  const text = (
    <Text size="sm" mah={480} tabIndex={0} style={{ whiteSpace: 'pre-wrap', overflowY: 'auto' }}>
      {result.text || JSON.stringify(structured, null, 2) || (notes.length === 0 && t('servers.nothing'))}
    </Text>
  );

  return (
    <Paper component="article" aria-label={title} withBorder p="md">
      <Stack gap="sm" style={{ overflowWrap: 'break-word' }}>
        <Text fw={600}>{title}</Text>
        {notes.map((note, index) => (
          <Alert key={index} color="yellow" p="sm" icon={<Info />}>
            {note}
          </Alert>
        ))}
        {tables.map((table, index) => (
          <SavableTable key={index} table={table} path={`/task/${taskId}/tables/${index}/file`} />
        ))}
        {tables.length === 0 ? (
          text
        ) : (
          <details open={saysMoreThanTables(result)}>
            <Text component="summary" size="sm" c="dimmed" style={{ cursor: 'pointer' }}>
              {t('servers.text')}
            </Text>
            {text}
          </details>
        )}
      </Stack>
    </Paper>
  );
}

/** Words such as “in thousands” must not be folded away, as a copy of the data in JSON or CSV is. */
function saysMoreThanTables({ text, tables }: ServerResult): boolean {
  const starts = ['{', '[', '"', tables[0]?.columns[0] || ','];
  return text
    .split('\n\n')
    .some((part) => part && !starts.some((start) => part.trimStart().startsWith(start)));
}

function SavableTable({ table, path }: { table: ResultTable; path: string }): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const { name, columns, rows } = table;
  const count = rows.length;
  const save = useMutation({
    mutationFn: () => request<FileDetail>('POST', path),
    onSuccess: () => queryClient.invalidateQueries(filesQuery),
  });

  return (
    <Stack gap="xs">
      <Text size="xs" c="dimmed">
        {name} ·{' '}
        {count > SHOWN_ROWS
          ? t('servers.firstRows', { shown: SHOWN_ROWS, count })
          : t('common.rows', { count })}
      </Text>
      <DataTable label={name} columns={columns} rows={rows.slice(0, SHOWN_ROWS)} />
      <ErrorAlert error={save.error} />
      {save.data ? (
        <Group gap="sm">
          <Button component={Link} to={`/?file=${save.data.id}`} size="xs" leftSection={<MessageSquare />}>
            {t('servers.analyse')}
          </Button>
          <Anchor component={Link} to={`/files/${save.data.id}`} size="sm">
            {t('servers.saved', { name: save.data.name })}
          </Anchor>
        </Group>
      ) : (
        <Button
          size="xs"
          me="auto"
          leftSection={<Save />}
          loading={save.isPending}
          onClick={() => save.mutate()}
        >
          {t('servers.save')}
        </Button>
      )}
    </Stack>
  );
}
