import { Box, Burger, Drawer, Flex } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Outlet, useLocation } from 'react-router';
import classes from './shell.module.css';
import { Sidebar } from './sidebar.js';

export interface ShellContext {
  /** Opens the sidebar on a phone. Each page puts it in its header. */
  menuButton: ReactNode;
}

export function Shell(): ReactNode {
  const { t } = useTranslation();
  const location = useLocation();
  // The drawer belongs to the visit in which it was opened, so following a link closes it.
  const [openedAt, setOpenedAt] = useState<typeof location>();
  const menuButton = (
    <Burger hiddenFrom="sm" size="sm" aria-label={t('sidebar.open')} onClick={() => setOpenedAt(location)} />
  );

  return (
    <Flex h="100dvh">
      <Box visibleFrom="sm" className={classes.rail}>
        <Sidebar />
      </Box>
      <Drawer.Root
        opened={openedAt === location}
        onClose={() => setOpenedAt(undefined)}
        size={290}
        padding={0}
      >
        <Drawer.Overlay />
        <Drawer.Content aria-label={t('sidebar.history')}>
          <Sidebar />
        </Drawer.Content>
      </Drawer.Root>
      <Outlet context={{ menuButton } satisfies ShellContext} />
    </Flex>
  );
}
