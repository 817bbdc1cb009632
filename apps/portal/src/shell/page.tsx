import type { Assistant } from '@app/llm/llm.contract.js';
import { Flex, Group, Text } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useOutletContext } from 'react-router';
import { DestinationBadge } from '../destination/destination-badge.js';
import type { ShellContext } from './shell.js';

interface Props {
  title: string;
  /** Whether the page's data is barred from the external model. */
  internalOnly?: boolean;
  /** Whose model the page uses, if not the analyst's. */
  assistant?: Assistant;
  children: ReactNode;
}

export function Page({ title, internalOnly = false, assistant, children }: Props): ReactNode {
  const { menuButton } = useOutletContext<ShellContext>();
  useDocumentTitle(title);
  return (
    <Flex component="main" direction="column" flex={1} miw={0}>
      <Group component="header" mih={56} px="md" gap="sm" wrap="nowrap">
        {menuButton}
        <Text component="h1" fw={600} flex={1} truncate>
          {title}
        </Text>
        <DestinationBadge internalOnly={internalOnly} assistant={assistant} />
      </Group>
      <Flex direction="column" flex={1} mih={0} style={{ overflowY: 'auto' }}>
        {children}
      </Flex>
    </Flex>
  );
}
