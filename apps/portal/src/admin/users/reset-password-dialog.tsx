import type { UserView } from '@app/accounts/accounts.contract.js';
import { Button, Stack, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Dialog } from '../../ui/dialog.js';
import { ErrorAlert } from '../../ui/error-alert.js';
import { NewPasswordField } from './new-password-field.js';
import { submitting } from './submitting.js';
import { changeUser } from './user-queries.js';

export function ResetPasswordDialog({ user, onClose }: { user: UserView; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const [password, setPassword] = useInputState('');
  const reset = useMutation({ mutationFn: () => changeUser(user.id, { password }) });

  return (
    <Dialog title={t('admin.access.reset')} onClose={onClose} centered>
      {reset.isSuccess ? (
        <Stack>
          <Text role="status">{t('admin.access.wasReset', { name: user.display_name })}</Text>
          <Button onClick={onClose} autoFocus>
            {t('common.close')}
          </Button>
        </Stack>
      ) : (
        <Stack component="form" onSubmit={submitting(reset)}>
          <Text size="sm">{t('admin.access.resetText', { name: user.display_name })}</Text>
          <NewPasswordField
            label={t('account.newPassword')}
            data-autofocus
            value={password}
            onChange={setPassword}
          />
          <ErrorAlert error={reset.error} />
          <Button type="submit" loading={reset.isPending}>
            {t('admin.access.reset')}
          </Button>
        </Stack>
      )}
    </Dialog>
  );
}
