import type { Usage } from '@app/ops/ops.contract.js';
import { Group, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { DateTime } from 'luxon';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { request } from '../../api/request.js';
import { Pending } from '../../ui/pending.js';
import { usersQuery } from '../users/user-queries.js';
import { fullName } from './full-name.js';
import { UsageReport } from './usage-report.js';

const DEFAULT_DAYS = 30;

export function UsageScreen(): ReactNode {
  const { t } = useTranslation();
  const [params, setParams] = useSearchParams();
  const today = DateTime.now();
  const choice = {
    from: params.get('from') ?? today.minus({ days: DEFAULT_DAYS - 1 }).toISODate(),
    to: params.get('to') ?? today.toISODate(),
    user: params.get('user') ?? '',
  };
  const choose = (change: Partial<typeof choice>): void =>
    setParams({ ...choice, ...change }, { replace: true });

  const query = new URLSearchParams({
    from: choice.from,
    to: choice.to,
    time_zone: today.zoneName,
  }).toString();
  const isComplete = Boolean(choice.from && choice.to);
  const { data: usage, error } = useQuery({
    queryKey: ['admin', 'usage', query],
    queryFn: () => request<Usage>('GET', `/admin/usage?${query}`),
    enabled: isComplete,
  });
  const { data: users = [] } = useQuery(usersQuery);

  return (
    <Stack gap="lg">
      <Group gap="sm">
        {(['from', 'to'] as const).map((end) => (
          <TextInput
            key={end}
            type="date"
            flex="0 1 165px"
            label={t(`admin.usage.${end}`)}
            defaultValue={choice[end]}
            onChange={({ target }) => choose({ [end]: target.value })}
          />
        ))}
        <NativeSelect
          flex="0 1 240px"
          label={t('admin.usage.user')}
          data={[
            { value: '', label: t('admin.usage.everyone') },
            ...users.map((user) => ({ value: String(user.id), label: fullName(user) })),
          ]}
          value={choice.user}
          onChange={({ target }) => choose({ user: target.value })}
        />
      </Group>
      {!isComplete && <Text c="dimmed">{t('admin.usage.chooseDays')}</Text>}
      {isComplete &&
        (usage && !error ? (
          <UsageReport usage={usage} userId={choice.user} onChoose={(user) => choose({ user })} />
        ) : (
          <Pending error={error} />
        ))}
    </Stack>
  );
}
