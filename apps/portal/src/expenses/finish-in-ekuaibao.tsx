import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { OpenInEkuaibao } from './open-in-ekuaibao.js';

/** Where a reply over REST or MCP sends the user when a template has a field that only Ekuaibao can fill. */
export function FinishInEkuaibao(): ReactNode {
  const { t } = useTranslation();
  return (
    <Stack>
      <Text>{t('expenses.finish.reason')}</Text>
      <FinishLink url={location.href} />
    </Stack>
  );
}

/** `url` is the address of the page above, which names the template. */
export function FinishLink({ url }: { url: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Group>
      <OpenInEkuaibao path={`/expense/link${new URL(url, location.origin).search}`}>
        {t('expenses.finish.open')}
      </OpenInEkuaibao>
    </Group>
  );
}
