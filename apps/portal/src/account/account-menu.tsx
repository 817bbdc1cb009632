import { Menu, Text, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Building2, ChevronsUpDown, CircleUser, KeyRound, Languages, LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { profileQuery } from '../api/queries.js';
import { forgetUser } from '../api/query-client.js';
import { request } from '../api/request.js';
import { useLanguageSwitch } from '../i18n/use-language-switch.js';
import { PythonDialog } from '../python/python-dialog.js';
import { PythonMenuItem } from '../python/python-menu-item.js';
import { Dialog } from '../ui/dialog.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { AttachDialog } from './attach-dialog.js';
import { signInOfferQuery, useSignInOutcome } from './company-sign-in.js';
import { PasswordDialog } from './password-dialog.js';

export function AccountMenu({ className }: { className?: string }): ReactNode {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const language = useLanguageSwitch();
  const { data: profile } = useQuery(profileQuery);
  const { data: offer } = useQuery(signInOfferQuery);
  const { outcome, dismiss } = useSignInOutcome();
  const [attaching, attachDialog] = useDisclosure();
  const [changingPassword, passwordDialog] = useDisclosure();
  const [showingPython, pythonDialog] = useDisclosure();
  const logout = useMutation({
    mutationFn: () => request('POST', '/logout'),
    onSuccess: async () => {
      forgetUser();
      await navigate('/');
    },
  });

  return (
    <>
      <Menu position="top" width="target" shadow="md">
        <Menu.Target>
          <UnstyledButton className={className}>
            <CircleUser />
            <Text span inherit truncate flex={1}>
              {profile?.display_name}
            </Text>
            <ChevronsUpDown />
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<Languages />} onClick={language.toggle}>
            {language.label}
          </Menu.Item>
          {profile?.has_password && (
            <Menu.Item leftSection={<KeyRound />} onClick={passwordDialog.open}>
              {t('account.changePassword')}
            </Menu.Item>
          )}
          {offer?.enabled && !profile?.company_sign_in && (
            <Menu.Item leftSection={<Building2 />} onClick={attachDialog.open}>
              {t('account.attach')}
            </Menu.Item>
          )}
          {profile?.is_admin && <PythonMenuItem onClick={pythonDialog.open} />}
          <Menu.Divider />
          <Menu.Item leftSection={<LogOut />} closeMenuOnClick={false} onClick={() => logout.mutate()}>
            {t('account.logOut')}
          </Menu.Item>
          <ErrorAlert error={logout.error} />
        </Menu.Dropdown>
      </Menu>
      {changingPassword && <PasswordDialog onClose={passwordDialog.close} />}
      {attaching && <AttachDialog onClose={attachDialog.close} />}
      {outcome && (
        <Dialog title={t('account.companyAccount')} onClose={dismiss} centered>
          {outcome.message}
        </Dialog>
      )}
      {showingPython && <PythonDialog onClose={pythonDialog.close} />}
    </>
  );
}
