import type { BipConnection } from '@app/bip/connection.contract.js';
import { Button, Container, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { request } from '../api/request.js';
import { Page } from '../shell/page.js';
import { Confirmation } from '../ui/confirmation.js';
import { Pending } from '../ui/pending.js';
import { SimulatedNote } from '../ui/simulated-note.js';
import { ConnectGuide } from './connect-guide.js';
import { connectionQuery } from './connection-query.js';
import { ExtensionSteps } from './extension-steps.js';
import { NotConfigured } from './not-configured.js';

export function ConnectionPage(): ReactNode {
  const { t } = useTranslation();
  const { data: connection, error } = useQuery(connectionQuery);
  return (
    <Page title={t('college.connect.title')} assistant="bip">
      {!connection && <Pending error={error} />}
      {connection?.portal_url === null && <NotConfigured />}
      {connection?.portal_url && (
        <Container w="100%" size={800} py="md">
          <Stack>
            {connection.simulated && <SimulatedNote>{t('college.simulatedNote')}</SimulatedNote>}
            {connection.connected ? (
              <>
                <Connected user={connection.user} />
                <Title order={2} size="h5" mt="md">
                  {t('college.extension.title')}
                </Title>
                <ExtensionSteps connection={connection} />
              </>
            ) : (
              <>
                {connection.expired && <Text fw={600}>{t('college.connect.expired')}</Text>}
                <Text>{t('college.connect.why')}</Text>
                <ConnectGuide connection={connection} />
              </>
            )}
          </Stack>
        </Container>
      )}
    </Page>
  );
}

function Connected({ user }: Pick<BipConnection, 'user'>): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const [isConfirming, confirmation] = useDisclosure();

  async function disconnect(): Promise<void> {
    await request('DELETE', '/bip/session');
    await queryClient.invalidateQueries(connectionQuery);
  }

  return (
    <Paper withBorder p="md" style={{ overflowWrap: 'anywhere' }}>
      <Text role="status" fw={600}>
        {user?.name ? t('college.connectedAs', { name: user.name }) : t('college.connected')}
      </Text>
      <Text size="sm" c="dimmed">
        {user?.email}
      </Text>
      <Group gap="xs" mt="md">
        <Button component={Link} to="/college">
          {t('college.connect.ask')}
        </Button>
        <Button variant="default" onClick={confirmation.open}>
          {t('college.disconnect.verb')}
        </Button>
      </Group>
      {isConfirming && (
        <Confirmation
          title={t('college.disconnect.title')}
          text={t('college.disconnect.text')}
          verb={t('college.disconnect.verb')}
          action={disconnect}
          onClose={confirmation.close}
        />
      )}
    </Paper>
  );
}
