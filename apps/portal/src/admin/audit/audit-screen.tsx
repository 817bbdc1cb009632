import { auditKindSchema, auditOutcomeSchema, type AuditPage } from '@app/audit/audit.contract.js';
import { Button, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { request } from '../../api/request.js';
import { ErrorAlert } from '../../ui/error-alert.js';
import { Pending } from '../../ui/pending.js';
import { fullName } from '../usage/full-name.js';
import { usersQuery } from '../users/user-queries.js';
import { AuditTable } from './audit-table.js';

const FILTERS = ['kind', 'outcome', 'username'] as const;

export function AuditScreen(): ReactNode {
  const { t } = useTranslation();
  const [params, setParams] = useSearchParams();
  const { data: users = [] } = useQuery(usersQuery);
  const options = {
    kind: auditKindSchema.options.map((value) => ({ value, label: t(`admin.audit.kinds.${value}`) })),
    outcome: auditOutcomeSchema.options.map((value) => ({
      value,
      label: t(`admin.audit.outcomes.${value}`),
    })),
    username: users.map((user) => ({ value: user.username, label: fullName(user) })),
  };
  const choose = (filter: string, value: string): void => {
    const next = new URLSearchParams(params);
    if (value) next.set(filter, value);
    else next.delete(filter);
    setParams(next, { replace: true });
  };

  return (
    <Stack gap="sm">
      <Group gap="sm">
        {FILTERS.map((filter) => (
          <NativeSelect
            key={filter}
            flex="0 1 200px"
            label={t(`admin.audit.${filter}`)}
            data={[{ value: '', label: t('admin.audit.all') }, ...options[filter]]}
            value={params.get(filter) ?? ''}
            onChange={({ target }) => choose(filter, target.value)}
          />
        ))}
      </Group>
      <Entries query={params.toString()} />
    </Stack>
  );
}

function Entries({ query }: { query: string }): ReactNode {
  const { t } = useTranslation();
  const { data, error, hasNextPage, isFetchingNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ['admin', 'audit', query],
    queryFn: ({ pageParam }) => request<AuditPage>('GET', `/admin/audit?${query}${pageParam}`),
    initialPageParam: '',
    getNextPageParam: ({ next }) => (next === null ? null : `&before=${next}`),
    // An old list must not pass for the present one.
    gcTime: 0,
  });
  if (!data) return <Pending error={error} />;

  const entries = data.pages.flatMap((page) => page.entries);
  const days = data.pages[0]!.retention_days;
  return (
    <>
      {entries.length > 0 ? (
        <AuditTable entries={entries} />
      ) : (
        <Text role="status" ta="center" py="xl">
          {t('admin.audit.empty')}
        </Text>
      )}
      <ErrorAlert error={error} />
      {hasNextPage && (
        <Button variant="default" mx="auto" loading={isFetchingNextPage} onClick={() => void fetchNextPage()}>
          {t('admin.audit.older')}
        </Button>
      )}
      <Text size="sm" c="dimmed">
        {days === null ? t('admin.audit.keptForGood') : t('admin.audit.kept', { count: days })}
      </Text>
    </>
  );
}
