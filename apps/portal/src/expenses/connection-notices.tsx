import type { Connection } from '@app/ekuaibao/expenses.contract.js';
import { Button, Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { SimulatedNote } from '../ui/simulated-note.js';
import { connectionQuery } from './expense-queries.js';

export function SimulatedNotice(): ReactNode {
  const { t } = useTranslation();
  return (
    useQuery(connectionQuery).data?.simulated && <SimulatedNote>{t('expenses.simulated')}</SimulatedNote>
  );
}

interface Props {
  state: Exclude<Connection['state'], 'ready'>;
  message: string | undefined;
  isAdmin: boolean;
}

export function ConnectionAdvice({ state, message, isAdmin }: Props): ReactNode {
  const { t } = useTranslation();
  return (
    <Stack align="center" ta="center" maw={560} mx="auto" pt="10vh">
      <Title order={2} size="h3">
        {t(`expenses.connection.${state}`)}
      </Title>
      <Text c="dimmed">{message}</Text>
      {isAdmin && state === 'not_linked' && (
        <Button component={Link} to="/admin/users">
          {t('expenses.linkUsers')}
        </Button>
      )}
    </Stack>
  );
}
