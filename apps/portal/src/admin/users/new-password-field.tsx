import type { PasswordInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { PasswordField } from '../../account/password-field.js';

export function NewPasswordField(props: PasswordInputProps): ReactNode {
  const { t } = useTranslation();
  return (
    <PasswordField
      size="sm"
      description={t('account.passwordRule')}
      autoComplete="new-password"
      minLength={8}
      {...props}
    />
  );
}
