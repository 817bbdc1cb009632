import type { CreatedUser } from '@app/accounts/accounts.contract.js';
import { Button, Checkbox, Stack, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { request } from '../../api/request.js';
import { Dialog } from '../../ui/dialog.js';
import { ErrorAlert } from '../../ui/error-alert.js';
import { NewPasswordField } from './new-password-field.js';
import { submitting } from './submitting.js';
import { refreshUsers } from './user-queries.js';

export function AddUserDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [username, setUsername] = useInputState('');
  const [name, setName] = useInputState('');
  const [password, setPassword] = useInputState('');
  const [isAdmin, setAdmin] = useInputState(false);
  const add = useMutation({
    mutationFn: async () => {
      const user = { username, password, display_name: name.trim(), is_admin: isAdmin };
      const { id } = await request<CreatedUser>('POST', '/admin/users', user);
      await refreshUsers();
      await navigate(`/admin/users/${id}`);
    },
  });

  return (
    <Dialog title={t('admin.users.add')} onClose={onClose} centered>
      <Stack component="form" onSubmit={submitting(add)}>
        <TextInput
          label={t('account.username')}
          description={t('admin.users.usernameRule')}
          required
          withAsterisk={false}
          maxLength={64}
          autoComplete="off"
          data-autofocus
          value={username}
          onChange={setUsername}
        />
        <TextInput
          label={t('admin.users.name')}
          placeholder={username}
          maxLength={100}
          value={name}
          onChange={setName}
        />
        <NewPasswordField label={t('account.password')} value={password} onChange={setPassword} />
        <Checkbox
          label={t('admin.users.isAdmin')}
          description={t('admin.users.adminAbout')}
          checked={isAdmin}
          onChange={setAdmin}
        />
        <ErrorAlert error={add.error} />
        <Button type="submit" loading={add.isPending}>
          {t('admin.users.add')}
        </Button>
      </Stack>
    </Dialog>
  );
}
