import type { Consent, ConsentAnswer, ConsentReply } from '@app/accounts/accounts.contract.js';
import { Button, Center, Checkbox, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle, useInputState } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router';
import { LoginGate } from '../account/login-gate.js';
import { get, profileQuery } from '../api/queries.js';
import { request } from '../api/request.js';
import logo from '../shell/logo.svg';
import { ErrorAlert } from '../ui/error-alert.js';
import { Pending } from '../ui/pending.js';

export function ConsentPage(): ReactNode {
  return (
    <LoginGate>
      <Center component="main" mih="100dvh" p="lg">
        <Stack w={420} maw="100%" style={{ overflowWrap: 'anywhere' }}>
          <Center>
            <img src={logo} alt="" width={48} height={48} />
          </Center>
          <Question />
        </Stack>
      </Center>
    </LoginGate>
  );
}

function Question(): ReactNode {
  const { t } = useTranslation();
  const { interactionId = '' } = useParams();
  const { data: profile } = useQuery(profileQuery);
  const { data: consent, error } = useQuery({
    ...get<Consent>('consents', interactionId),
    staleTime: Infinity,
  });
  const [readOnly, setReadOnly] = useInputState(false);
  const answer = useMutation({
    mutationFn: (body: ConsentAnswer) =>
      request<ConsentReply>('POST', `/consents/${encodeURIComponent(interactionId)}`, body),
    // A submitted form could not be redirected to the app: our policy has `form-action 'self'`.
    onSuccess: ({ redirect_to }) => location.replace(redirect_to),
  });
  useDocumentTitle(t('consent.title'));

  if (!consent) return <Pending error={error} />;
  // An address such as `cursor://` opens the app and leaves this page on the screen.
  if (answer.isSuccess)
    return (
      <Text role="status" ta="center">
        {t('consent.done')}
      </Text>
    );

  const facts = [
    [t('consent.app'), consent.client_name],
    [t('consent.publisher'), consent.client_host],
    [t('consent.redirect'), consent.redirect_host],
    [t('consent.account'), profile?.username],
  ];
  const send = (allow: boolean): void => answer.mutate({ allow, read_only: readOnly });
  return (
    <>
      <Title size="h2" ta="center">
        {t('consent.title')}
      </Title>
      <Paper withBorder p="md">
        <Stack component="dl" gap="xs" m={0}>
          {facts.map(
            ([label, value]) =>
              value && (
                <div key={label}>
                  <Text component="dt" size="xs" c="dimmed">
                    {label}
                  </Text>
                  <Text component="dd" fw={600}>
                    {value}
                  </Text>
                </div>
              ),
          )}
        </Stack>
      </Paper>
      <Text size="sm">{t('consent.explain')}</Text>
      <Checkbox
        label={t('connect.readOnly')}
        description={t('connect.readOnlyHelp')}
        checked={readOnly}
        onChange={setReadOnly}
      />
      <ErrorAlert error={answer.error} />
      <Group grow>
        <Button variant="default" size="md" disabled={answer.isPending} onClick={() => send(false)}>
          {t('consent.deny')}
        </Button>
        <Button size="md" disabled={answer.isPending} onClick={() => send(true)}>
          {t('consent.allow')}
        </Button>
      </Group>
      <Text size="xs" c="dimmed" ta="center">
        {t('consent.caution')}
      </Text>
    </>
  );
}
