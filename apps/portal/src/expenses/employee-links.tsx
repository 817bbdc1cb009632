import type { UserView } from '@app/accounts/accounts.contract.js';
import { Button, Group, Stack, Text, TextInput, Title } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { get } from '../api/queries.js';
import { request } from '../api/request.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { Pending } from '../ui/pending.js';
import classes from './expenses.module.css';

const MOST_SHOWN = 10;

const usersQuery = get<UserView[]>('admin', 'users');

export function EmployeeLinks(): ReactNode {
  const { t } = useTranslation();
  const { data: users, error } = useQuery(usersQuery);
  const [sought, setSought] = useInputState('');
  const found = users?.filter(({ username, display_name }) =>
    `${display_name} ${username}`.toLowerCase().includes(sought.trim().toLowerCase()),
  );

  return (
    <Stack component="section" gap="xs">
      <Title order={2} size="h4">
        {t('expenses.links.title')}
      </Title>
      <Text size="sm" c="dimmed">
        {t('expenses.links.about')}
      </Text>
      <TextInput
        type="search"
        leftSection={<Search />}
        aria-label={t('expenses.links.search')}
        placeholder={t('expenses.links.search')}
        value={sought}
        onChange={setSought}
      />
      <div>
        {found?.slice(0, MOST_SHOWN).map((user) => <LinkRow key={user.id} user={user} />) ?? (
          <Pending error={error} />
        )}
      </div>
      {found && (found.length === 0 || found.length > MOST_SHOWN) && (
        <Text size="sm" c="dimmed">
          {found.length === 0
            ? t('expenses.links.nobody')
            : t('expenses.links.more', { more: found.length - MOST_SHOWN })}
        </Text>
      )}
    </Stack>
  );
}

function LinkRow({ user }: { user: UserView }): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const [staff, setStaff] = useInputState(user.ekuaibao_staff ?? '');
  const isChanged = staff.trim() !== (user.ekuaibao_staff ?? '');
  const save = useMutation({
    mutationFn: async () => {
      await request('PUT', `/admin/users/${user.id}`, { ekuaibao_staff: staff.trim() });
      // The admin may have just become another employee.
      await Promise.all([
        queryClient.invalidateQueries(usersQuery),
        queryClient.resetQueries({ queryKey: ['expense'] }),
      ]);
    },
  });

  return (
    <form
      className={classes.listed}
      style={{ flexWrap: 'wrap' }}
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <div style={{ flex: '1 1 200px' }}>
        <Text size="sm" fw={500}>
          {user.display_name}
        </Text>
        <Text size="xs" c="dimmed">
          {user.username}
        </Text>
      </div>
      <Group gap="xs" wrap="nowrap" flex="1 1 260px">
        <TextInput
          flex={1}
          aria-label={t('expenses.links.employeeOf', { name: user.username })}
          placeholder={t('expenses.links.unlinked')}
          value={staff}
          onChange={setStaff}
        />
        <Button type="submit" flex="none" disabled={!isChanged} loading={save.isPending}>
          {t(save.isSuccess && !isChanged ? 'expenses.links.saved' : 'expenses.links.save')}
        </Button>
      </Group>
      <ErrorAlert error={save.error} w="100%" />
    </form>
  );
}
