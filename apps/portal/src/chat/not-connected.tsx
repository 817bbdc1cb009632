import { Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { get } from '../api/queries.js';
import { useDestination } from '../destination/use-destination.js';

/** Says what the analyst has to do without, and what still works. */
export function NotConnected({ internalOnly }: { internalOnly: boolean }): ReactNode {
  const { t } = useTranslation();
  const provider = useDestination(internalOnly)?.provider;
  // Only a model writes Python.
  const hasModel = !!provider && provider !== 'none';
  const { data: python } = useQuery({
    ...get<{ available: boolean }>('settings', 'python'),
    enabled: hasModel,
  });
  const lack = provider === 'none' ? 'noModel' : python?.available === false && 'noPython';

  return (
    lack && (
      <Group role="note" gap="xs" wrap="nowrap" align="start" fz="sm" c="dimmed">
        <Unplug style={{ marginTop: 3 }} />
        <Text inherit>{t(`chat.${lack}`)}</Text>
      </Group>
    )
  );
}
