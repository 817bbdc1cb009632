import type { IssuedToken, Token } from '@app/accounts/accounts.contract.js';
import { Alert, SegmentedControl, Stack, Tabs, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { get } from '../api/queries.js';
import { CLIENT_SETUPS } from './client-setups.js';
import { Copyable } from './copyable.js';
import { TokenForm } from './token-form.js';

const METHODS = ['oauth', 'token'] as const;

const isSafeForOAuth = (url: string): boolean =>
  /^https:|^http:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/.test(url);

/** What to paste into a client, so that it reaches the MCP endpoint at `url`. */
export function Setup({ url }: { url: string }): ReactNode {
  const { t } = useTranslation();
  const [method, setMethod] = useState<(typeof METHODS)[number]>(isSafeForOAuth(url) ? 'oauth' : 'token');
  const [issued, setIssued] = useState<IssuedToken>();
  const { data: tokens } = useQuery(get<Token[]>('tokens'));
  const liveToken = tokens?.some(({ id }) => id === issued?.id) ? issued?.token : undefined;
  const token = method === 'token' ? (liveToken ?? 'YOUR_TOKEN') : undefined;

  return (
    <Stack gap="sm">
      <Copyable text={url} label={t('connect.address')} />
      <SegmentedControl
        aria-label={t('connect.method')}
        data={METHODS.map((value) => ({ value, label: t(`connect.by.${value}`) }))}
        value={method}
        onChange={setMethod}
      />
      {method === 'oauth' && (
        <Text size="sm">{t(isSafeForOAuth(url) ? 'connect.oauthHelp' : 'connect.plainHttp')}</Text>
      )}
      {method === 'token' && <TokenForm onIssued={setIssued} />}
      {method === 'token' && liveToken && (
        <Alert title={t('connect.shownOnce')} p="sm">
          <Copyable text={liveToken} label={t('connect.newToken')} />
        </Alert>
      )}
      <Tabs defaultValue="claudeCode">
        <Tabs.List>
          {CLIENT_SETUPS.map(({ key, name }) => (
            <Tabs.Tab key={key} value={key}>
              {name}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {CLIENT_SETUPS.map(({ key, name, lines }) => (
          <Tabs.Panel key={key} value={key}>
            <Text size="sm" my="xs">
              {t(`connect.where.${key}`)}
            </Text>
            <Copyable text={lines(url, token)} label={name} />
          </Tabs.Panel>
        ))}
      </Tabs>
      <Text size="xs" c="dimmed">
        {t('connect.tried')}
      </Text>
    </Stack>
  );
}
