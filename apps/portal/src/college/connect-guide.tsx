import type { BipConnection } from '@app/bip/connection.contract.js';
import { Tabs, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { connectionQuery } from './connection-query.js';
import { ExtensionSteps } from './extension-steps.js';
import { PasteLogin } from './paste-login.js';
import { useExtension } from './use-extension.js';

export function ConnectGuide({ connection }: { connection: BipConnection }): ReactNode {
  const { t } = useTranslation();
  // The extension connects from the portal's own tab, and tells this page nothing.
  useQuery({ ...connectionQuery, refetchInterval: 2000 });
  const extension = useExtension();
  const [chosen, choose] = useState<string | null>(null);

  return (
    <Tabs value={chosen ?? (extension ? 'extension' : 'paste')} onChange={choose}>
      {matchMedia('(pointer: coarse)').matches && (
        <Text size="sm" mb="xs">
          {t('college.connect.onPhone')}
        </Text>
      )}
      <Tabs.List mb="md">
        <Tabs.Tab value="paste">{t('college.paste.title')}</Tabs.Tab>
        <Tabs.Tab value="extension">{t('college.extension.title')}</Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="paste">
        <PasteLogin portalUrl={connection.portal_url} />
      </Tabs.Panel>
      <Tabs.Panel value="extension">
        <ExtensionSteps connection={connection} />
      </Tabs.Panel>
      <Text size="xs" c="dimmed" mt="md">
        {t('college.connect.privacy')}
      </Text>
    </Tabs>
  );
}
