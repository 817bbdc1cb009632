import type { UserView } from '@app/accounts/accounts.contract.js';
import type { Grants, Permission } from '@app/context/context.contract.js';
import { SimpleGrid, Switch } from '@mantine/core';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { get } from '../../api/queries.js';
import { request } from '../../api/request.js';
import { ErrorAlert } from '../../ui/error-alert.js';
import { Pending } from '../../ui/pending.js';
import { Card } from '../card.js';

export function PermissionsCard({ user }: { user: UserView }): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const { queryKey: path, queryFn } = get<Permission[]>('admin', 'users', user.id, 'context-permissions');
  // What a user holds follows their role.
  const queryKey = [...path, user.is_admin];
  const { data: permissions, error } = useQuery({ queryKey, queryFn });
  const grant = useMutation({
    mutationFn: (grants: Grants['grants']) => request<Permission[]>('PUT', `/${path.join('/')}`, { grants }),
    onSuccess: (changed) => queryClient.setQueryData(queryKey, changed),
    scope: { id: 'permissions' },
  });
  const meanings: Record<string, string> = t('admin.permissions.meanings', { returnObjects: true });

  return (
    <Card
      title={t('admin.permissions.title')}
      about={t(user.is_admin ? 'admin.permissions.ofAdmin' : 'admin.permissions.about')}
    >
      {permissions ? (
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          {permissions.map(({ name, restricted, granted }) => (
            <Switch
              key={name}
              label={meanings[name] ?? name}
              description={restricted ? t('admin.permissions.restricted', { name }) : name}
              checked={granted}
              disabled={user.is_admin}
              onChange={({ target }) => grant.mutate({ [name]: target.checked })}
            />
          ))}
        </SimpleGrid>
      ) : (
        <Pending error={error} />
      )}
      <ErrorAlert error={grant.error} />
    </Card>
  );
}
