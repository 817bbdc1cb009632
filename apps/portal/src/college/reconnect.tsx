import { Paper, Stack, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { AskAgain } from '../transcript/ask-again.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { Pending } from '../ui/pending.js';
import { ConnectGuide } from './connect-guide.js';
import { connectionQuery } from './connection-query.js';

/** Stands in the place of an answer until there is a portal login, and then asks again. */
export function Reconnect({ askAgain }: { askAgain: () => Promise<void> }): ReactNode {
  const { t } = useTranslation();
  const { data: connection, error, isFetchedAfterMount } = useQuery(connectionQuery);
  const retry = useMutation({ mutationFn: askAgain });
  useOnConnected(connection?.connected, retry.mutate);

  if (!connection || (connection.connected && !isFetchedAfterMount)) return <Pending error={error} />;
  if (connection.connected)
    return (
      <Stack gap="xs">
        <Text size="sm">{t('college.reconnect.done')}</Text>
        <ErrorAlert error={retry.error} />
        {!retry.isPending && <AskAgain ask={askAgain} />}
      </Stack>
    );
  return (
    <Paper withBorder p="md">
      <Text fw={600}>{t(connection.expired ? 'college.connect.expired' : 'college.connect.title')}</Text>
      <Text size="sm" c="dimmed" mb="sm">
        {t('college.reconnect.text')}
      </Text>
      <ConnectGuide connection={connection} />
    </Paper>
  );
}

/** Acts on the change alone, so that neither a visit to an old session nor a second refusal asks anything. */
function useOnConnected(isConnected: boolean | undefined, act: () => void): void {
  const wasConnected = useRef(isConnected);
  useEffect(() => {
    if (isConnected && wasConnected.current === false) act();
    wasConnected.current = isConnected;
  }, [isConnected, act]);
}
