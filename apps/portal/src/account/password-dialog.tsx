import type { PasswordChange } from '@app/accounts/accounts.contract.js';
import { Button, Stack, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../api/request.js';
import { Dialog } from '../ui/dialog.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { PasswordField } from './password-field.js';

export function PasswordDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const [current, setCurrent] = useInputState('');
  const [next, setNext] = useInputState('');
  const [repeated, setRepeated] = useInputState('');
  const [submitted, setSubmitted] = useState(false);
  const change = useMutation({ mutationFn: (body: PasswordChange) => request('POST', '/password', body) });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    setSubmitted(true);
    if (next === repeated) change.mutate({ current_password: current, new_password: next });
  }

  return (
    <Dialog title={t('account.changePassword')} onClose={onClose} centered>
      {change.isSuccess ? (
        <Stack>
          <Text role="status">{t('account.passwordChanged')}</Text>
          <Button onClick={onClose} autoFocus>
            {t('common.close')}
          </Button>
        </Stack>
      ) : (
        <Stack component="form" onSubmit={submit}>
          <PasswordField
            label={t('account.currentPassword')}
            autoComplete="current-password"
            data-autofocus
            value={current}
            onChange={setCurrent}
          />
          <PasswordField
            label={t('account.newPassword')}
            description={t('account.passwordRule')}
            autoComplete="new-password"
            minLength={8}
            value={next}
            onChange={setNext}
          />
          <PasswordField
            label={t('account.repeatPassword')}
            autoComplete="new-password"
            error={submitted && next !== repeated && t('account.mismatch')}
            value={repeated}
            onChange={setRepeated}
          />
          <ErrorAlert error={change.error} />
          <Button type="submit" size="md" mt="xs" loading={change.isPending}>
            {t('account.changePassword')}
          </Button>
        </Stack>
      )}
    </Dialog>
  );
}
