import { Button, Divider } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Building2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert } from '../ui/error-alert.js';
import { goToProvider, signInOfferQuery, useSignInOutcome } from './company-sign-in.js';

/** Shows nothing unless company sign-in is set up. */
export function CompanySignInButton(): ReactNode {
  const { t } = useTranslation();
  const { data: offer } = useQuery(signInOfferQuery);
  const { outcome } = useSignInOutcome();
  const signIn = useMutation({ mutationFn: () => goToProvider() });
  if (!offer?.enabled) return null;

  return (
    <>
      <Button
        size="md"
        variant="default"
        styles={{ label: { whiteSpace: 'normal' } }}
        leftSection={<Building2 />}
        loading={signIn.isPending}
        onClick={() => signIn.mutate()}
      >
        {offer.name ? t('account.signInWith', { name: offer.name }) : t('account.companySignIn')}
      </Button>
      <ErrorAlert error={signIn.isIdle ? outcome : signIn.error} />
      <Divider label={t('account.orPassword')} />
    </>
  );
}
