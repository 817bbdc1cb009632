import { Container, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { reach } from '../api/request.js';
import { Page } from '../shell/page.js';
import { Pending } from '../ui/pending.js';
import { AccessList } from './access-list.js';
import { Setup } from './setup.js';

/** The address that clients must use, which need not be the one in the browser's bar. */
async function fetchMcpUrl(): Promise<string> {
  const response = await reach('/.well-known/oauth-protected-resource/mcp');
  return ((await response.json()) as { resource: string }).resource;
}

export function ConnectPage(): ReactNode {
  const { t } = useTranslation();
  const { data: url, error } = useQuery({ queryKey: ['mcp-url'], queryFn: fetchMcpUrl });
  return (
    <Page title={t('connect.title')}>
      <Container w="100%" size={800} py="md">
        <Stack gap="xl">
          <div>
            <Text size="sm" c="dimmed" mb="sm">
              {t('connect.help')}
            </Text>
            {url ? <Setup url={url} /> : <Pending error={error} />}
          </div>
          <AccessList route="connected-apps" title={t('connect.apps')} whenEmpty={t('connect.noApps')} />
          <AccessList route="tokens" title={t('connect.tokens')} whenEmpty={t('connect.noTokens')} />
        </Stack>
      </Container>
    </Page>
  );
}
