import type { UserView } from '@app/accounts/accounts.contract.js';
import { Button, Checkbox, Group, Stack, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert } from '../../ui/error-alert.js';
import { Card } from '../card.js';
import { Finding } from '../finding.js';
import { submitting } from './submitting.js';
import { changeUser } from './user-queries.js';

export function ProfileCard({ user }: { user: UserView }): ReactNode {
  const { t } = useTranslation();
  // Only what was touched is sent, so that another admin's change to the rest stands.
  const [name, setName] = useInputState<string | undefined>(undefined);
  const [isAdmin, setAdmin] = useInputState<boolean | undefined>(undefined);
  const save = useMutation({
    mutationFn: () => changeUser(user.id, { display_name: name, is_admin: isAdmin }),
    onSuccess: () => {
      setName(undefined);
      setAdmin(undefined);
    },
  });

  return (
    <Card title={t('admin.users.profile')}>
      <Stack component="form" gap="sm" onSubmit={submitting(save)}>
        <TextInput
          label={t('admin.users.name')}
          required
          withAsterisk={false}
          maw={400}
          maxLength={100}
          value={name ?? user.display_name}
          onChange={setName}
        />
        <Checkbox
          label={t('admin.users.isAdmin')}
          description={t('admin.users.adminAbout')}
          checked={isAdmin ?? user.is_admin}
          onChange={setAdmin}
        />
        <ErrorAlert error={save.error} />
        <Group>
          <Button type="submit" variant="default" loading={save.isPending}>
            {t('admin.save')}
          </Button>
          <div role="status">
            {save.isSuccess && name === undefined && isAdmin === undefined && (
              <Finding status="ok" text={t('admin.saved')} />
            )}
          </div>
        </Group>
      </Stack>
    </Card>
  );
}
