import type { Assistant } from '@app/llm/llm.contract.js';
import { Flex, Group, Text } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { type ReactNode, useEffect } from 'react';
import { useLocation, useOutletContext } from 'react-router';
import { DestinationBadge } from '../destination/destination-badge.js';
import { focusHeading } from '../ui/focus-heading.js';
import type { ShellContext } from './shell-context.js';
import classes from './shell.module.css';
import { WaitingButton } from './waiting-button.js';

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
  const { pathname, key } = useLocation();
  const isFirstLoad = key === 'default';
  useDocumentTitle(title);
  useEffect(() => {
    // A page that has put the focus in its own text box keeps it there.
    if (!isFirstLoad && !document.activeElement?.closest('main')) focusHeading();
  }, [pathname, isFirstLoad]);

  return (
    <Flex component="main" direction="column" flex={1} miw={0}>
      <Group component="header" mih={56} px="md" gap="xs" wrap="nowrap">
        {menuButton}
        <Text component="h1" className={classes.heading} tabIndex={-1} fw={600} flex={1} truncate>
          {title}
        </Text>
        <WaitingButton />
        <DestinationBadge internalOnly={internalOnly} assistant={assistant} />
      </Group>
      <Flex direction="column" flex={1} mih={0} pos="relative" style={{ overflowY: 'auto' }}>
        {children}
      </Flex>
    </Flex>
  );
}
