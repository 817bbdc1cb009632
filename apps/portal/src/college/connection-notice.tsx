import { Alert, Button, Group } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { SimulatedNote } from '../ui/simulated-note.js';
import { connectionQuery } from './connection-query.js';

/** What a student should know before the first question. */
export function ConnectionNotice(): ReactNode {
  const { t } = useTranslation();
  const { data: connection } = useQuery(connectionQuery);
  return (
    <>
      {connection?.simulated && <SimulatedNote>{t('college.simulatedNote')}</SimulatedNote>}
      {connection?.connected === false && (
        <Alert role="note" px="sm" py="xs">
          <Group justify="space-between" gap="xs">
            {t(connection.expired ? 'college.connect.expired' : 'college.connectFirst')}
            <Button component={Link} to="/college/connect" size="xs">
              {t('college.connect.title')}
            </Button>
          </Group>
        </Alert>
      )}
    </>
  );
}
