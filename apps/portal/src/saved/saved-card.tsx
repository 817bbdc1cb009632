import type { SavedAnalysisView } from '@app/analyst/saved.contract.js';
import { ActionIcon, Badge, Button, Group, Paper, Text } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { Download, Lock, Pencil, Play, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../api/request.js';
import { Confirmation } from '../ui/confirmation.js';
import { NameDialog } from './name-dialog.js';
import { RunDialog } from './run-dialog.js';
import { savedQuery } from './saved-query.js';

const QUIET = { variant: 'subtle', color: 'gray' };

export function SavedCard({ saved }: { saved: SavedAnalysisView }): ReactNode {
  const { t, i18n } = useTranslation();
  const queryClient = useQueryClient();
  const [dialog, setDialog] = useState<'run' | 'rename' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const path = `/saved-analyses/${saved.id}`;
  const date = new Date(saved.created_at).toLocaleDateString(i18n.language, { dateStyle: 'medium' });

  async function remove(): Promise<void> {
    await request('DELETE', path);
    await queryClient.invalidateQueries(savedQuery);
  }

  return (
    <Paper component="article" withBorder p="sm">
      <Text fw={600} style={{ overflowWrap: 'anywhere' }}>
        {saved.name}
      </Text>
      <Text size="xs" c="dimmed">
        {[date, ...saved.sheets].join(' · ')}
      </Text>
      <Group gap={6} mt="xs">
        {saved.internal_only && (
          <Badge variant="light" tt="none" leftSection={<Lock />}>
            {t('saved.internalOnly')}
          </Badge>
        )}
        {saved.parameters.length > 0 && (
          <Text size="xs" c="dimmed">
            {t('saved.adjustable')}
          </Text>
        )}
        {saved.parameters.map((name) => (
          <Badge key={name} variant="default" tt="none" fw={400}>
            {name === 'period' ? t('saved.period') : name}
          </Badge>
        ))}
        <Group gap={6} ml="auto" wrap="nowrap">
          <ActionIcon
            {...QUIET}
            component="a"
            href={`/api${path}`}
            download={`${saved.name}.json`}
            aria-label={t('saved.download')}
            title={t('saved.download')}
          >
            <Download />
          </ActionIcon>
          <ActionIcon
            {...QUIET}
            aria-label={t('saved.rename')}
            title={t('saved.rename')}
            onClick={() => setDialog('rename')}
          >
            <Pencil />
          </ActionIcon>
          <ActionIcon
            {...QUIET}
            aria-label={t('common.delete')}
            title={t('common.delete')}
            onClick={() => setDialog('delete')}
          >
            <Trash2 />
          </ActionIcon>
          <Button size="xs" leftSection={<Play />} onClick={() => setDialog('run')}>
            {t('saved.runOn')}
          </Button>
        </Group>
      </Group>
      {dialog === 'run' && <RunDialog saved={saved} onClose={close} />}
      {dialog === 'rename' && (
        <NameDialog
          title={t('saved.rename')}
          name={saved.name}
          action={(name) => request('PUT', path, { name })}
          onClose={close}
        />
      )}
      {dialog === 'delete' && (
        <Confirmation
          title={t('saved.deleteTitle')}
          text={saved.name}
          verb={t('common.delete')}
          action={remove}
          onClose={close}
        />
      )}
    </Paper>
  );
}
