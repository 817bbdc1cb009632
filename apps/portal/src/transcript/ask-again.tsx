import { Button, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert } from '../ui/error-alert.js';

export function AskAgain({ ask }: { ask: () => Promise<void> }): ReactNode {
  const { t } = useTranslation();
  const { mutate, isPending, error } = useMutation({ mutationFn: ask });
  return (
    <Stack gap="xs" align="start">
      <ErrorAlert error={error} />
      <Button
        variant="default"
        size="xs"
        leftSection={<RotateCw />}
        loading={isPending}
        onClick={() => mutate()}
      >
        {t('transcript.askAgain')}
      </Button>
    </Stack>
  );
}
