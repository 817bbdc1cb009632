import { Button, Stack } from '@mantine/core';
import type { UseMutationResult } from '@tanstack/react-query';
import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert } from '../ui/error-alert.js';

export function AskAgain({ retry }: { retry: UseMutationResult<void, Error, void> }): ReactNode {
  const { t } = useTranslation();
  return (
    <Stack gap="xs" align="start">
      <ErrorAlert error={retry.error} />
      <Button
        variant="default"
        size="xs"
        leftSection={<RotateCw />}
        loading={retry.isPending}
        onClick={() => retry.mutate()}
      >
        {t('college.askAgain')}
      </Button>
    </Stack>
  );
}
