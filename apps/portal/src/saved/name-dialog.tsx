import { Button, Group, Stack, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Dialog } from '../ui/dialog.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { savedQuery } from './saved-query.js';

interface Props {
  title: string;
  help?: string;
  /** With none, the name may be left empty. */
  name?: string;
  action: (name: string | undefined) => Promise<unknown>;
  onClose: () => void;
}

export function NameDialog({ title, help, name: oldName, action, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const [name, setName] = useInputState(oldName ?? '');
  const save = useMutation({
    mutationFn: async () => {
      await action(name.trim() || undefined);
      await queryClient.invalidateQueries(savedQuery);
    },
    onSuccess: onClose,
  });

  return (
    <Dialog title={title} onClose={onClose} centered>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate();
        }}
      >
        <Stack>
          <TextInput
            label={t('saved.name')}
            description={help}
            placeholder={oldName ? undefined : t('saved.defaultName')}
            required={Boolean(oldName)}
            withAsterisk={false}
            maxLength={200}
            data-autofocus
            value={name}
            onChange={setName}
          />
          <ErrorAlert error={save.error} />
          <Group justify="end" gap="xs">
            <Button variant="default" onClick={onClose}>
              {t('common.cancel')}
            </Button>
            <Button type="submit" loading={save.isPending}>
              {t('saved.save')}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}
