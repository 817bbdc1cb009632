import type { BipConnection, BipPairing } from '@app/bip/connection.contract.js';
import { Anchor, Button, List, Stack, Text } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../api/request.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { connectionQuery } from './connection-query.js';
import { PortalLink } from './portal-link.js';
import { useExtension } from './use-extension.js';

const PAIRING = '/bip/extension/pairing';

/** Shows only what is left to do: install, pair, or nothing but open the portal. */
export function ExtensionSteps({ connection }: { connection: BipConnection }): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const extension = useExtension();
  const change = useMutation({
    mutationFn: (action: () => Promise<unknown>) => action(),
    onSuccess: () => queryClient.invalidateQueries(connectionQuery),
  });
  const { pairing, portal_url: portalUrl } = connection;
  const isPairedHere = pairing !== null && extension?.pairing_id === pairing.id;

  return (
    <Stack gap="sm" align="start">
      <Text size="sm">
        {t(isPairedHere ? 'college.extension.paired' : 'college.extension.why')}{' '}
        {isPairedHere && <PortalLink url={portalUrl}>{t('college.openPortal')}</PortalLink>}
      </Text>
      {!extension && (
        <List type="ordered" size="sm" spacing={6}>
          <List.Item>
            <Anchor href="/api/bip/extension" download inherit underline="always">
              {t('college.extension.download')}
            </Anchor>
            {t('college.extension.unzip')}
          </List.Item>
          <List.Item>{t('college.extension.load')}</List.Item>
          <List.Item>{t('college.extension.return')}</List.Item>
        </List>
      )}
      {pairing && !isPairedHere && !change.isPending && (
        <Text size="sm" c="dimmed">
          {t('college.extension.elsewhere')}
        </Text>
      )}
      {extension && !isPairedHere && (
        <Button loading={change.isPending} onClick={() => change.mutate(pair)}>
          {t('college.extension.pair')}
        </Button>
      )}
      {pairing && (
        <Button variant="default" size="xs" disabled={change.isPending} onClick={() => change.mutate(unpair)}>
          {t('college.extension.unpair')}
        </Button>
      )}
      <ErrorAlert error={change.error} />
    </Stack>
  );
}

async function pair(): Promise<void> {
  const { id, token } = await request<BipPairing>('POST', PAIRING);
  postMessage({ type: 'atrium-bip:pair', id, token }, location.origin);
}

async function unpair(): Promise<void> {
  await request('DELETE', PAIRING);
}
