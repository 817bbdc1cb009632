import type { ErrorReply } from '@app/core/core.contract.js';
import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert } from '../ui/error-alert.js';

/** Stands in the place of an answer that never came. */
export function Failure({ error, action }: ErrorReply & { action?: ReactNode }): ReactNode {
  const { t } = useTranslation();
  return (
    <Stack gap="xs">
      {error.code === 'CANCELLED' ? (
        <Text size="sm" c="dimmed">
          {t('chat.stopped')}
        </Text>
      ) : (
        <ErrorAlert error={error} />
      )}
      {action}
    </Stack>
  );
}
