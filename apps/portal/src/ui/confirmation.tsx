import { Button, Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Dialog } from './dialog.js';
import { ErrorAlert } from './error-alert.js';

interface Props {
  title: string;
  text: string;
  verb: string;
  action: () => Promise<void> | void;
  onClose: () => void;
}

/** Asks before something that cannot be undone, and stays open to say so if it fails. */
export function Confirmation({ title, text, verb, action, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const confirm = useMutation({ mutationFn: async () => action(), onSuccess: onClose });
  return (
    <Dialog title={title} onClose={onClose} centered>
      <Stack>
        <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
          {text}
        </Text>
        <ErrorAlert error={confirm.error} />
        <Group justify="end" gap="xs">
          <Button variant="default" onClick={onClose} data-autofocus>
            {t('common.cancel')}
          </Button>
          <Button color="red.9" loading={confirm.isPending} onClick={() => confirm.mutate()}>
            {verb}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
