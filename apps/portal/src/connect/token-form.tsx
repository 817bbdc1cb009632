import type { IssuedToken, NewToken } from '@app/accounts/accounts.contract.js';
import { Button, Checkbox, Group, Stack, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode, SyntheticEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { get } from '../api/queries.js';
import { request } from '../api/request.js';
import { ErrorAlert } from '../ui/error-alert.js';

export function TokenForm({ onIssued }: { onIssued: (token: IssuedToken) => void }): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const [name, setName] = useInputState('');
  const [readOnly, setReadOnly] = useInputState(false);
  const issue = useMutation({
    mutationFn: (body: NewToken) => request<IssuedToken>('POST', '/tokens', body),
    onSuccess: async (token) => {
      await queryClient.invalidateQueries(get('tokens'));
      setName('');
      onIssued(token);
    },
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    issue.mutate({ name, read_only: readOnly });
  }

  return (
    <Stack component="form" onSubmit={submit} gap="xs">
      <Group align="end" gap="xs">
        <TextInput
          label={t('connect.tokenName')}
          placeholder={t('connect.tokenExample')}
          flex={1}
          maxLength={100}
          required
          withAsterisk={false}
          value={name}
          onChange={setName}
        />
        <Button type="submit" loading={issue.isPending}>
          {t('connect.makeToken')}
        </Button>
      </Group>
      <Checkbox
        label={t('connect.readOnly')}
        description={t('connect.readOnlyHelp')}
        checked={readOnly}
        onChange={setReadOnly}
      />
      <ErrorAlert error={issue.error} />
    </Stack>
  );
}
