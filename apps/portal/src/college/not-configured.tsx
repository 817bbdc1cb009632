import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { profileQuery } from '../api/queries.js';
import { Welcome } from '../chat/welcome.js';

export function NotConfigured(): ReactNode {
  const { t } = useTranslation();
  const isAdmin = useQuery(profileQuery).data?.is_admin;
  return (
    <Welcome
      title={t('college.unset.title')}
      promise={t(isAdmin ? 'college.unset.admin' : 'college.unset.user')}
    />
  );
}
