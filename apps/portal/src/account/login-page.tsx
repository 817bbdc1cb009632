import type { Login } from '@app/accounts/accounts.contract.js';
import { Alert, Button, Center, Stack, Text, TextInput, Title } from '@mantine/core';
import { useDocumentTitle, useInputState } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Languages } from 'lucide-react';
import type { ReactNode, SyntheticEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { profileQuery } from '../api/queries.js';
import { request } from '../api/request.js';
import { useLanguageSwitch } from '../i18n/use-language-switch.js';
import logo from '../shell/logo.svg';
import { ErrorAlert } from '../ui/error-alert.js';
import { CompanySignInButton } from './company-sign-in-button.js';
import { useSignInOutcome } from './company-sign-in.js';
import { PasswordField } from './password-field.js';

export function LoginPage({ hasExpired }: { hasExpired: boolean }): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const language = useLanguageSwitch();
  const [username, setUsername] = useInputState('');
  const [password, setPassword] = useInputState('');
  const { dismiss } = useSignInOutcome();
  const login = useMutation({
    mutationFn: async (body: Login) => {
      await request('POST', '/login', body);
      await queryClient.invalidateQueries(profileQuery, { throwOnError: true });
      // Over plain HTTP a browser drops a `Secure` cookie, and says nothing.
      if (!queryClient.getQueryData(profileQuery.queryKey)) throw new Error(t('account.cookieRefused'));
    },
  });
  useDocumentTitle(t('account.welcome'));

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    dismiss();
    login.mutate({ username, password });
  }

  return (
    <Center component="main" mih="100dvh" p="lg">
      <Button
        pos="absolute"
        top={12}
        right={12}
        variant="subtle"
        color="gray"
        leftSection={<Languages />}
        onClick={language.toggle}
      >
        {language.label}
      </Button>
      <Stack component="form" onSubmit={submit} w={340}>
        <Stack align="center" mb="sm">
          <img src={logo} alt="" width={48} height={48} />
          <Title size="h2">{t('account.welcome')}</Title>
        </Stack>
        {hasExpired && (
          <Alert role="status" p="sm">
            {t('account.expired')}
          </Alert>
        )}
        <CompanySignInButton />
        <TextInput
          label={t('account.username')}
          size="md"
          autoComplete="username"
          autoCapitalize="none"
          autoFocus
          required
          withAsterisk={false}
          value={username}
          onChange={setUsername}
        />
        <PasswordField
          label={t('account.password')}
          autoComplete="current-password"
          value={password}
          onChange={setPassword}
        />
        <ErrorAlert error={login.error} />
        <Button type="submit" size="md" mt="xs" loading={login.isPending}>
          {t('account.logIn')}
        </Button>
        <Stack gap={6} c="dimmed" ta="center">
          <Text size="xs">{t('account.help')}</Text>
          <Text size="xs">{t('account.firstStart')}</Text>
        </Stack>
      </Stack>
    </Center>
  );
}
