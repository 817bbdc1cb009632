import { Anchor, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { sessionsQuery } from '../api/queries.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { SessionList } from './session-list.js';

const SHOWN = 30;

export function RecentSessions(): ReactNode {
  const { t } = useTranslation();
  const { data: sessions, error } = useQuery(sessionsQuery);
  if (!sessions) return <ErrorAlert error={error} mt="md" />;
  return (
    <>
      <SessionList sessions={sessions.slice(0, SHOWN)} />
      {sessions.length === 0 && (
        <Text size="sm" c="dimmed" px={10} pt="md">
          {t('history.empty')}
        </Text>
      )}
      {sessions.length > SHOWN && (
        <Anchor component={Link} to="/history" display="block" size="sm" p={10}>
          {t('history.all', { total: sessions.length })}
        </Anchor>
      )}
    </>
  );
}
