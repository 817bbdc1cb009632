import type { Token } from '@app/accounts/accounts.contract.js';
import { Badge, Box, Button, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { get } from '../api/queries.js';
import { request } from '../api/request.js';
import { Confirmation } from '../ui/confirmation.js';
import { Pending } from '../ui/pending.js';

interface Props {
  route: 'tokens' | 'connected-apps';
  title: string;
  whenEmpty: string;
}

export function AccessList({ route, title, whenEmpty }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const { data: entries, error, refetch } = useQuery(get<Token[]>(route));
  const [revoking, setRevoking] = useState<Token>();
  const shown = (time: string): string =>
    new Date(time).toLocaleString(i18n.language, { dateStyle: 'medium', timeStyle: 'short' });

  async function revoke({ id }: Token): Promise<void> {
    await request('DELETE', `/${route}/${id}`);
    await refetch();
  }

  return (
    <Stack component="section" aria-label={title} gap="xs">
      <Title order={2} size="h5">
        {title}
      </Title>
      {!entries && <Pending error={error} />}
      {entries?.length === 0 && (
        <Text size="sm" c="dimmed">
          {whenEmpty}
        </Text>
      )}
      {entries?.map((entry) => (
        <Paper key={entry.id} component="article" withBorder p="sm">
          <Group gap="xs" wrap="nowrap">
            <Box flex={1}>
              <Text fw={600} style={{ overflowWrap: 'anywhere' }}>
                {entry.name}
              </Text>
              <Text size="xs" c="dimmed">
                {t('connect.added', { time: shown(entry.created_at) })} ·{' '}
                {entry.last_used_at
                  ? t('connect.used', { time: shown(entry.last_used_at) })
                  : t('connect.neverUsed')}
              </Text>
            </Box>
            {entry.read_only && (
              <Badge variant="light" tt="none">
                {t('connect.readOnly')}
              </Badge>
            )}
            <Button variant="default" size="xs" onClick={() => setRevoking(entry)}>
              {t('connect.revoke')}
            </Button>
          </Group>
        </Paper>
      ))}
      {revoking && (
        <Confirmation
          title={t('connect.revokeTitle')}
          text={t('connect.revokeText', { name: revoking.name })}
          verb={t('connect.revoke')}
          action={() => revoke(revoking)}
          onClose={() => setRevoking(undefined)}
        />
      )}
    </Stack>
  );
}
