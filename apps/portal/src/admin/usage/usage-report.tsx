import type { Usage, UserUsage } from '@app/ops/ops.contract.js';
import { Anchor, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { fullName } from './full-name.js';
import { UsageTable } from './usage-table.js';

interface Props {
  usage: Usage;
  /** Empty for everyone. */
  userId: string;
  onChoose: (userId: string) => void;
}

export function UsageReport({ usage, userId, onChoose }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const shown = userId ? usage.users.find(({ user }) => String(user?.id) === userId) : usage;
  const since =
    usage.calls_since &&
    new Date(usage.calls_since).toLocaleString(i18n.language, { dateStyle: 'medium', timeStyle: 'short' });

  const nameOf = ({ user }: UserUsage): ReactNode =>
    user ? (
      <Anchor component="button" inherit onClick={() => onChoose(String(user.id))}>
        {fullName(user)}
      </Anchor>
    ) : (
      t('admin.usage.nobody')
    );

  return (
    <>
      {shown?.days.length ? (
        <>
          {!userId && (
            <UsageTable
              by="user"
              rows={usage.users.map((one) => ({ name: nameOf(one), counts: one.total }))}
              total={usage.total}
            />
          )}
          <UsageTable
            by="day"
            rows={shown.days.map(({ day, counts }) => ({ name: day, counts }))}
            total={shown.total}
          />
        </>
      ) : (
        <Text ta="center" py="xl">
          {t('admin.usage.empty')}
        </Text>
      )}
      <Stack gap={4} fz="sm" c="dimmed">
        <div>{t('admin.usage.zone', { zone: usage.time_zone })}</div>
        <div>{since ? t('admin.usage.since', { since }) : t('admin.usage.noCalls')}</div>
        {Boolean(shown?.total.estimated_calls) && (
          <div>
            {t('admin.usage.estimated', {
              estimated: shown?.total.estimated_calls,
              calls: shown?.total.model_calls,
            })}
          </div>
        )}
      </Stack>
    </>
  );
}
