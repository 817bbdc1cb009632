import type { ErrorReply } from '@app/core/core.contract.js';
import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert } from '../ui/error-alert.js';

/** Stands in the place of an answer that never came. */
export function Failure({ error }: ErrorReply): ReactNode {
  const { t } = useTranslation();
  return error.code === 'CANCELLED' ? (
    <Text size="sm" c="dimmed">
      {t('chat.stopped')}
    </Text>
  ) : (
    <ErrorAlert error={error} />
  );
}
