import { Badge, Button, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link2, Link2Off } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { Composer, type ComposerProps } from '../chat/composer.js';
import { connectionQuery } from './connection-query.js';

/** Always shows whose login a question will use. */
export function CollegeComposer(props: ComposerProps): ReactNode {
  const { t } = useTranslation();
  const { data: connection } = useQuery(connectionQuery);
  const name = connection?.user?.name ?? connection?.user?.email;
  const who = name ? t('college.connectedAs', { name }) : t('college.connected');

  const buttons = connection && (
    <>
      <Button
        component={Link}
        to="/college/connect"
        variant="subtle"
        color="gray"
        size="compact-md"
        fz="sm"
        maw="55%"
        leftSection={connection.connected ? <Link2 /> : <Link2Off />}
      >
        <Text span inherit truncate lh="sm">
          {connection.connected ? who : t('college.notConnected')}
        </Text>
      </Button>
      {connection.simulated && (
        <Badge color="yellow" variant="light" c="var(--atrium-caution)" tt="none">
          {t('college.simulated')}
        </Badge>
      )}
    </>
  );
  return <Composer {...props} placeholder={t('college.placeholder')} buttons={buttons} />;
}
