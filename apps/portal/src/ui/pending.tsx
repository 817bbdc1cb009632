import { Center, Loader } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert } from './error-alert.js';

/** Stands in for data that is on its way, or says why it did not come. */
export function Pending({ error }: { error?: Error | null }): ReactNode {
  const { t } = useTranslation();
  return (
    <Center p="xl">
      {error ? (
        <ErrorAlert error={error} />
      ) : (
        <Loader size="sm" role="status" aria-label={t('common.loading')} />
      )}
    </Center>
  );
}
