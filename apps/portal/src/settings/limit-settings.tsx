import type { Limits, Use } from '@app/ops/ops.contract.js';
import { Progress, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { get } from '../api/queries.js';
import { Section, Setting } from './setting.js';

export function LimitSettings(): ReactNode {
  const { t, i18n } = useTranslation();
  // Any upload or question changes these, so they are never taken from the cache alone.
  const { data: limits, error } = useQuery({ ...get<Limits>('limits'), staleTime: 0 });
  const count = (value: number): string => value.toLocaleString(i18n.language);
  const megabytes = (bytes: number): string => `${count(Math.ceil((bytes / 2 ** 20) * 100) / 100)} MB`;
  const timeOf = (time: string): string =>
    new Date(time).toLocaleString(i18n.language, { dateStyle: 'medium', timeStyle: 'short' });

  return (
    <Section title={t('settings.limits.title')}>
      {error && <Text size="sm">{error.message}</Text>}
      {limits && (
        <>
          <Meter
            name={t('settings.limits.storage')}
            about={t('settings.limits.storageAbout')}
            use={limits.storage_bytes}
            format={megabytes}
          />
          <Meter
            name={t('settings.limits.tasks')}
            about={t('settings.limits.tasksAbout')}
            use={limits.running_tasks}
            format={count}
          />
          <Meter
            name={t('settings.limits.tokens')}
            about={t('settings.limits.tokensAbout', { time: timeOf(limits.daily_tokens.resets_at) })}
            use={limits.daily_tokens}
            format={count}
          />
        </>
      )}
    </Section>
  );
}

interface MeterProps {
  name: string;
  about: string;
  use: Use;
  format: (value: number) => string;
}

function Meter({ name, about, use: { used, limit }, format }: MeterProps): ReactNode {
  const { t } = useTranslation();
  return (
    <Setting name={name} about={about}>
      <Stack gap={4} w={200}>
        <Text size="sm">
          {limit === null
            ? t('settings.limits.unlimited', { used: format(used) })
            : t('settings.limits.of', { used: format(used), limit: format(limit) })}
        </Text>
        {limit !== null && (
          <Progress
            aria-label={name}
            value={Math.min(100, (used / limit) * 100)}
            color={used >= limit ? 'red' : undefined}
          />
        )}
      </Stack>
    </Setting>
  );
}
