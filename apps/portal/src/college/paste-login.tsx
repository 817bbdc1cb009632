import type { BipConnection, BipLogin } from '@app/bip/connection.contract.js';
import { Button, List, Stack, Textarea } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode, SyntheticEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../api/request.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { submitOnEnter } from '../ui/submit-on-enter.js';
import { connectionQuery } from './connection-query.js';
import { PortalLink } from './portal-link.js';

export function PasteLogin({ portalUrl }: { portalUrl: string | null }): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const [cookie, setCookie] = useInputState('');
  const connect = useMutation({
    mutationFn: (login: BipLogin) => request<BipConnection>('POST', '/bip/session', login),
    onSuccess: () => queryClient.invalidateQueries(connectionQuery),
    // The cache would hold on to the cookie after the form has gone.
    gcTime: 0,
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    connect.mutate({ cookie });
  }

  return (
    <Stack component="form" gap="sm" onSubmit={submit}>
      <List type="ordered" size="sm" spacing={6}>
        <List.Item>
          {t('college.paste.logIn')} <PortalLink url={portalUrl}>{t('college.openPortal')}</PortalLink>
        </List.Item>
        <List.Item>{t('college.paste.network')}</List.Item>
        <List.Item>{t('college.paste.copy')}</List.Item>
      </List>
      <Textarea
        label={t('college.paste.label')}
        placeholder="curl '…' -b 'bip_session=…; XSRF-TOKEN=…'"
        rows={3}
        // Browsers store a field's text to restore it, and may send it away to check its spelling.
        autoComplete="off"
        spellCheck={false}
        value={cookie}
        onChange={setCookie}
        onKeyDown={submitOnEnter}
      />
      <ErrorAlert error={connect.error} />
      <Button type="submit" me="auto" disabled={!cookie.trim()} loading={connect.isPending}>
        {t('college.paste.submit')}
      </Button>
    </Stack>
  );
}
