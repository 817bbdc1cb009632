import { Group, Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router';
import { Pending } from '../../ui/pending.js';
import { AccessCard } from './access-card.js';
import { LinkCard } from './link-card.js';
import { PermissionsCard } from './permissions-card.js';
import { ProfileCard } from './profile-card.js';
import { usersQuery } from './user-queries.js';
import { UserState } from './user-state.js';

export function UserScreen(): ReactNode {
  const { t } = useTranslation();
  const { userId } = useParams();
  const { data: users, error } = useQuery(usersQuery);
  const user = users?.find(({ id }) => String(id) === userId);
  if (!user) return <Pending error={users ? new Error(t('errors.notFound')) : error} />;

  return (
    <Stack key={user.id} gap="sm">
      <Group gap="sm">
        <Title order={2} size="h3">
          {user.display_name}
        </Title>
        <Text c="dimmed">{user.username}</Text>
        <UserState user={user} />
      </Group>
      <ProfileCard user={user} />
      <LinkCard user={user} />
      <AccessCard user={user} />
      <PermissionsCard user={user} />
    </Stack>
  );
}
