import type { TableChoice, ToolCall } from '@app/analyst/tools.contract.js';
import type { FileView } from '@app/files/files.contract.js';
import { NativeSelect, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../api/request.js';
import { tableLabel } from '../sheet/table-label.js';
import { Dialog } from '../ui/dialog.js';
import { Pending } from '../ui/pending.js';
import { FORMS, type Table, type ToolName } from './tool-fields.js';
import { ToolForm } from './tool-form.js';

interface Props {
  tool: ToolName;
  files: FileView[];
  firstTable: number;
  onRun: (call: ToolCall) => Promise<void>;
  onClose: () => void;
}

export function ToolDialog({ tool, files, firstTable, onRun, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const ids = files.map(({ id }) => id).join(',');
  const { data: choice, error } = useQuery({
    queryKey: ['tools', 'tables', ids],
    queryFn: () => request<TableChoice>('GET', `/tools/tables?file_ids=${ids}`),
    // A correction may change the tables before the dialog opens again.
    gcTime: 0,
  });
  const { kindKey, kinds } = FORMS[tool];
  const [tableName, setTableName] = useState<string>();
  const [kind, setKind] = useState<string>();
  const table = choice?.tables.find(({ name }) => name === tableName) ?? choice?.tables[firstTable];
  const form = kinds.find((candidate) => candidate.kind === kind) ?? kinds[0]!;

  function labelOf({ name, sources, rows }: Table): string {
    const size = t('common.rows', { count: rows });
    return [tableLabel(name), ...(sources.length > 0 ? [t('tools.longTable')] : []), size].join(' · ');
  }

  async function run(input: Record<string, unknown>): Promise<void> {
    await onRun({ name: tool, input: { [kindKey]: form.kind, table: table!.name, ...input } });
    onClose();
  }

  return (
    <Dialog title={t(`tools.names.${tool}`)} onClose={onClose}>
      {choice && table ? (
        <Stack gap="sm">
          <NativeSelect
            label={t('tools.table')}
            data={choice.tables.map((option) => ({ value: option.name, label: labelOf(option) }))}
            value={table.name}
            onChange={({ target }) => setTableName(target.value)}
          />
          {(table.sources.length > 0 ? table.notes : choice.notes).map((note) => (
            <Text key={note} size="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
              {note}
            </Text>
          ))}
          <NativeSelect
            label={t('tools.kind')}
            data={kinds.map((option) => ({ value: option.kind, label: t(`tools.kinds.${option.kind}`) }))}
            value={form.kind}
            onChange={({ target }) => setKind(target.value)}
          />
          <ToolForm
            key={`${table.name} ${form.kind}`}
            form={form}
            table={table}
            onRun={run}
            onCancel={onClose}
          />
        </Stack>
      ) : (
        <Pending error={error ?? (choice ? new Error(t('tools.noTable')) : null)} />
      )}
    </Dialog>
  );
}
