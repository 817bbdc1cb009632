import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import { OpenInEkuaibao } from './open-in-ekuaibao.js';

/** Where a reply over REST or MCP sends the user when a template has a field that only Ekuaibao can fill. */
export function FinishInEkuaibao(): ReactNode {
  const { t } = useTranslation();
  return (
    <Stack>
      <Text>{t('expenses.finish.reason')}</Text>
      <FinishButton search={useLocation().search} />
    </Stack>
  );
}

/** Why nothing was made. The address of the page above becomes its button. */
export function NothingMade({ message }: { message: string }): ReactNode {
  const [before = '', search, ...after] = message.split(/(?:https?:\S+)?\/expenses\/new(\?\S+)\n?/);
  return (
    <>
      <Text style={{ whiteSpace: 'pre-wrap' }}>{before}</Text>
      {search && (
        <>
          <FinishButton search={search} />
          <Text size="sm" style={{ whiteSpace: 'pre-wrap' }}>
            {after.join('')}
          </Text>
        </>
      )}
    </>
  );
}

function FinishButton({ search }: { search: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Group>
      <OpenInEkuaibao variant="filled" path={`/expense/link${search}`}>
        {t('expenses.finish.open')}
      </OpenInEkuaibao>
    </Group>
  );
}
