import type { UserView } from '@app/accounts/accounts.contract.js';
import { Anchor, Button, Group, Pagination, Stack, Table, Text, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { Plus, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { Pending } from '../../ui/pending.js';
import { AddUserDialog } from './add-user-dialog.js';
import { usersQuery } from './user-queries.js';
import { UserState } from './user-state.js';

const PAGE_SIZE = 50;

export function UserList(): ReactNode {
  const { t } = useTranslation();
  const { data: users, error } = useQuery({ ...usersQuery, refetchInterval: 30_000 });
  const [{ sought, page }, show] = useState({ sought: '', page: 1 });
  const [isAdding, addDialog] = useDisclosure();
  if (!users) return <Pending error={error} />;

  const found = users
    .filter(({ display_name, username, ekuaibao_staff }) =>
      [display_name, username, ekuaibao_staff].some((text) =>
        text?.toLowerCase().includes(sought.trim().toLowerCase()),
      ),
    )
    .toSorted((a, b) => Number(b.online) - Number(a.online));

  return (
    <Stack gap="sm">
      <Group gap="sm" wrap="nowrap">
        <TextInput
          type="search"
          flex={1}
          leftSection={<Search />}
          aria-label={t('admin.users.search')}
          placeholder={t('admin.users.search')}
          value={sought}
          onChange={({ target }) => show({ sought: target.value, page: 1 })}
        />
        <Button leftSection={<Plus />} onClick={addDialog.open}>
          {t('admin.users.add')}
        </Button>
      </Group>
      <Text size="sm" c="dimmed">
        {t('admin.users.summary', {
          count: users.length,
          online: users.filter(({ online }) => online).length,
        })}
      </Text>
      {found.length === 0 ? (
        <Text role="status" ta="center" py="xl">
          {t('admin.users.nobody')}
        </Text>
      ) : (
        <Table highlightOnHover>
          <Table.Thead c="dimmed">
            <Table.Tr>
              <Table.Th fw={500}>{t('admin.users.name')}</Table.Th>
              <Table.Th fw={500}>{t('admin.link.title')}</Table.Th>
              <Table.Th fw={500} w={100}>
                {t('admin.users.state')}
              </Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((user) => (
              <UserRow key={user.id} user={user} />
            ))}
          </Table.Tbody>
        </Table>
      )}
      <Pagination
        hideWithOnePage
        withControls={false}
        total={Math.ceil(found.length / PAGE_SIZE)}
        value={page}
        onChange={(page) => show({ sought, page })}
      />
      {isAdding && <AddUserDialog onClose={addDialog.close} />}
    </Stack>
  );
}

function UserRow({ user }: { user: UserView }): ReactNode {
  const { t } = useTranslation();
  const facts = [
    user.username,
    user.is_admin && t('admin.users.isAdmin'),
    user.company_sign_in && t('account.companyAccount'),
  ];
  return (
    <Table.Tr>
      <Table.Td>
        <Anchor component={Link} to={`/admin/users/${user.id}`} size="sm" fw={500}>
          {user.display_name}
        </Anchor>
        <Text size="xs" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </Table.Td>
      <Table.Td c={user.ekuaibao_staff ? undefined : 'dimmed'}>
        {user.ekuaibao_staff ?? t('admin.link.unlinked')}
      </Table.Td>
      <Table.Td>
        <UserState user={user} />
      </Table.Td>
    </Table.Tr>
  );
}
