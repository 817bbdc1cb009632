import { Button, Stack, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode, SyntheticEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { Dialog } from '../ui/dialog.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { goToProvider } from './company-sign-in.js';
import { PasswordField } from './password-field.js';

export function AttachDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const [password, setPassword] = useInputState('');
  const attach = useMutation({ mutationFn: () => goToProvider({ password }) });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    attach.mutate();
  }

  return (
    <Dialog title={t('account.attach')} onClose={onClose} centered>
      <Stack component="form" onSubmit={submit}>
        <Text size="sm">{t('account.attachHelp')}</Text>
        <PasswordField
          label={t('account.currentPassword')}
          autoComplete="current-password"
          data-autofocus
          value={password}
          onChange={setPassword}
        />
        <ErrorAlert error={attach.error} />
        <Button type="submit" size="md" mt="xs" loading={attach.isPending}>
          {t('account.continue')}
        </Button>
      </Stack>
    </Dialog>
  );
}
