import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { AttachDialog } from '../account/attach-dialog.js';
import { signInOfferQuery } from '../account/company-sign-in.js';
import { PasswordDialog } from '../account/password-dialog.js';
import { profileQuery } from '../api/queries.js';
import { Section, Setting } from './setting.js';

export function AccountSettings(): ReactNode {
  const { t } = useTranslation();
  const { data: profile } = useQuery(profileQuery);
  const { data: offer } = useQuery(signInOfferQuery);
  const [isAttaching, attachDialog] = useDisclosure();
  const [isChangingPassword, passwordDialog] = useDisclosure();
  if (!profile) return null;

  const { username, has_password, company_sign_in } = profile;
  return (
    <Section title={t('settings.account')}>
      <Setting
        name={t('account.password')}
        about={t(has_password ? 'settings.hasPassword' : 'settings.noPassword', { username })}
      >
        {has_password && (
          <Button variant="default" onClick={passwordDialog.open}>
            {t('account.changePassword')}
          </Button>
        )}
      </Setting>
      {offer?.enabled && (
        <Setting
          name={t('account.companyAccount')}
          about={t(company_sign_in ? 'settings.attached' : 'settings.notAttached')}
        >
          {!company_sign_in && (
            <Button variant="default" onClick={attachDialog.open}>
              {t('account.attach')}
            </Button>
          )}
        </Setting>
      )}
      {isChangingPassword && <PasswordDialog onClose={passwordDialog.close} />}
      {isAttaching && <AttachDialog onClose={attachDialog.close} />}
    </Section>
  );
}
