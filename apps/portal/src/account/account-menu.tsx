import { Menu, Text, UnstyledButton } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { CircleUser, Languages, LogOut, Settings } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate } from 'react-router';
import { profileQuery } from '../api/queries.js';
import { forgetUser } from '../api/query-client.js';
import { request } from '../api/request.js';
import { useLanguageSwitch } from '../i18n/use-language-switch.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { useSignInOutcome } from './company-sign-in.js';
import { LOGGED_OUT } from './login-gate.js';

const Dialog = lazy(async () => ({ default: (await import('../ui/dialog.js')).Dialog }));

export function AccountMenu({ className }: { className?: string }): ReactNode {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const language = useLanguageSwitch();
  const { data: profile } = useQuery(profileQuery);
  const { outcome, dismiss } = useSignInOutcome();
  const logout = useMutation({
    mutationFn: () => request('POST', '/logout'),
    onSuccess: async () => {
      forgetUser();
      // Unsent texts outlast an expired login, but not a logout.
      sessionStorage.clear();
      await navigate('/', { state: LOGGED_OUT, flushSync: true });
    },
  });

  return (
    <>
      <Menu position="top-start" width={248} shadow="md">
        <Menu.Target>
          <UnstyledButton className={className}>
            <CircleUser />
            <Text span inherit truncate flex={1}>
              {profile?.display_name}
            </Text>
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item component={Link} to="/settings" leftSection={<Settings />}>
            {t('settings.title')}
          </Menu.Item>
          <Menu.Item leftSection={<Languages />} onClick={language.toggle}>
            {language.label}
          </Menu.Item>
          <Menu.Divider />
          <Menu.Item leftSection={<LogOut />} closeMenuOnClick={false} onClick={() => logout.mutate()}>
            {t('account.logOut')}
          </Menu.Item>
          <ErrorAlert error={logout.error} />
        </Menu.Dropdown>
      </Menu>
      {outcome && (
        <Suspense>
          <Dialog title={t('account.companyAccount')} onClose={dismiss} centered>
            {outcome.message}
          </Dialog>
        </Suspense>
      )}
    </>
  );
}
