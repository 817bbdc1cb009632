import type { UserView } from '@app/accounts/accounts.contract.js';
import { Button, Group } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../../api/request.js';
import { Confirmation } from '../../ui/confirmation.js';
import { ErrorAlert } from '../../ui/error-alert.js';
import { Card } from '../card.js';
import { ResetPasswordDialog } from './reset-password-dialog.js';
import { refreshUsers } from './user-queries.js';

export function AccessCard({ user }: { user: UserView }): ReactNode {
  const { t } = useTranslation();
  const [dialog, open] = useState<'password' | 'disable' | 'detach'>();
  const close = (): void => open(undefined);
  const toggle = (): Promise<void> => request('PUT', `/admin/users/${user.id}/toggle`).then(refreshUsers);
  const detach = (): Promise<void> =>
    request('DELETE', `/admin/users/${user.id}/company-sign-in`).then(refreshUsers);
  const enable = useMutation({ mutationFn: toggle });

  return (
    <Card title={t('admin.access.title')} about={t(`admin.access.${waysIn(user)}`)}>
      <Group gap="sm">
        <Button variant="default" onClick={() => open('password')}>
          {t('admin.access.reset')}
        </Button>
        {user.company_sign_in && (
          <Button variant="default" onClick={() => open('detach')}>
            {t('admin.access.detach')}
          </Button>
        )}
        <Button
          variant="default"
          loading={enable.isPending}
          onClick={() => (user.is_active ? open('disable') : enable.mutate())}
        >
          {t(user.is_active ? 'admin.access.disable' : 'admin.access.enable')}
        </Button>
      </Group>
      <ErrorAlert error={enable.error} />
      {dialog === 'password' && <ResetPasswordDialog user={user} onClose={close} />}
      {(dialog === 'disable' || dialog === 'detach') && (
        <Confirmation
          title={t(`admin.access.${dialog}Title`, { name: user.display_name })}
          text={t(`admin.access.${dialog}Text`)}
          verb={t(`admin.access.${dialog}`)}
          action={dialog === 'disable' ? toggle : detach}
          onClose={close}
        />
      )}
    </Card>
  );
}

function waysIn(user: UserView): 'isDisabled' | 'byBoth' | 'byCompany' | 'byPassword' | 'byNothing' {
  if (!user.is_active) return 'isDisabled';
  if (user.company_sign_in) return user.has_password ? 'byBoth' : 'byCompany';
  return user.has_password ? 'byPassword' : 'byNothing';
}
