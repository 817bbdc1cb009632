import type { MemoryView } from '@app/analyst/memory.contract.js';
import { ActionIcon, Badge, Group, Paper, Text } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { Lock, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../api/request.js';
import { Confirmation } from '../ui/confirmation.js';
import { MemoryDialog } from './memory-dialog.js';
import { memoryQuery } from './memory-query.js';

export function MemoryCard({ entry }: { entry: MemoryView }): ReactNode {
  const { t, i18n } = useTranslation();
  const queryClient = useQueryClient();
  const [dialog, setDialog] = useState<'edit' | 'delete'>();
  const close = (): void => setDialog(undefined);

  async function remove(): Promise<void> {
    await request('DELETE', `/memory/${entry.id}`);
    await queryClient.invalidateQueries(memoryQuery);
  }

  return (
    <Paper component="article" withBorder p="sm">
      <Text size="sm" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {entry.content}
      </Text>
      <Group gap={6} mt="xs">
        {entry.internal_only && (
          <Badge variant="light" tt="none" leftSection={<Lock />}>
            {t('memory.internalOnly')}
          </Badge>
        )}
        {entry.tags.map((tag, index) => (
          <Badge key={index} variant="default" tt="none" fw={400}>
            {tag}
          </Badge>
        ))}
        <Text component="time" size="xs" c="dimmed" ml="auto">
          {new Date(entry.updated_at).toLocaleDateString(i18n.language, { dateStyle: 'medium' })}
        </Text>
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label={t('memory.edit')}
          onClick={() => setDialog('edit')}
        >
          <Pencil />
        </ActionIcon>
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label={t('common.delete')}
          onClick={() => setDialog('delete')}
        >
          <Trash2 />
        </ActionIcon>
      </Group>
      {dialog === 'edit' && <MemoryDialog entry={entry} onClose={close} />}
      {dialog === 'delete' && (
        <Confirmation
          title={t('memory.deleteTitle')}
          text={entry.content}
          verb={t('common.delete')}
          action={remove}
          onClose={close}
        />
      )}
    </Paper>
  );
}
