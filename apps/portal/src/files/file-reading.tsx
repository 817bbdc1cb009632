import type { FileDetail, FileView } from '@app/files/files.contract.js';
import type { Note, Table } from '@app/sheets/reading.contract.js';
import { Alert, Button, Group, Stack, Tabs, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQueryClient } from '@tanstack/react-query';
import { Info, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../api/request.js';
import { Confirmation } from '../ui/confirmation.js';
import { DataTable } from '../ui/data-table.js';
import { FileSummary } from './file-summary.js';

const COLUMN_FACTS = ['name', 'type', 'nulls', 'distinct', 'min', 'max'] as const;

/** What Atrium found in a file. The children are further actions on it. */
export function FileReading({ file, children }: { file: FileDetail; children?: ReactNode }): ReactNode {
  return (
    <Stack>
      <Group justify="space-between">
        <Group gap="xs">
          {children}
          {!file.internal_only && <MarkButton file={file} />}
        </Group>
        <FileSummary file={file} />
      </Group>
      <Notes notes={file.notes} />
      <Tabs defaultValue={file.tables[0]?.name} keepMounted={false}>
        <Tabs.List>
          {file.tables.map(({ name, sheet }) => (
            <Tabs.Tab key={name} value={name}>
              <Text span display="block" inherit truncate maw={240}>
                {sheet}
              </Text>
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {file.tables.map((table) => (
          <Tabs.Panel key={table.name} value={table.name} pt="md">
            <TableReading table={table} />
          </Tabs.Panel>
        ))}
      </Tabs>
    </Stack>
  );
}

function TableReading({ table }: { table: Table }): ReactNode {
  const { t } = useTranslation();
  const facts = table.columns.map((column) => {
    const shown = {
      ...column,
      type: t(`files.types.${column.type}`) + (column.unit ? ` (${column.unit})` : ''),
    };
    return COLUMN_FACTS.map((fact) => shown[fact]);
  });
  return (
    <Stack gap="xs">
      <Text size="sm" c="dimmed">
        {t('common.rows', { count: table.rows })} · {table.range}
      </Text>
      <Notes notes={table.notes} />
      <Text component="h3" size="sm" fw={600} mt="xs">
        {t('files.preview')}
      </Text>
      <DataTable
        label={t('files.preview')}
        columns={table.columns.map(({ name }) => name)}
        rows={table.preview}
      />
      <Text component="h3" size="sm" fw={600} mt="xs">
        {t('files.columns')}
      </Text>
      <DataTable
        label={t('files.columns')}
        columns={COLUMN_FACTS.map((fact) => t(`files.column.${fact}`))}
        rows={facts}
      />
    </Stack>
  );
}

function Notes({ notes }: { notes: Note[] }): ReactNode {
  const { t } = useTranslation();
  return (
    notes.length > 0 && (
      <Alert role="note" color="gray" p="sm" icon={<Info />} title={t('files.notes')}>
        {notes.map(({ text }, index) => (
          <div key={index}>{text}</div>
        ))}
      </Alert>
    )
  );
}

function MarkButton({ file }: { file: FileView }): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const [confirming, { open, close }] = useDisclosure();

  async function mark(): Promise<void> {
    await request('PUT', `/files/${file.id}`, { internal_only: true });
    // The mark spreads to the sessions that use the file.
    await queryClient.invalidateQueries();
  }

  return (
    <>
      <Button variant="default" leftSection={<Lock />} onClick={open}>
        {t('files.mark')}
      </Button>
      {confirming && (
        <Confirmation
          title={t('files.markTitle')}
          text={t('files.markText', { name: file.name })}
          verb={t('files.mark')}
          action={mark}
          onClose={close}
        />
      )}
    </>
  );
}
