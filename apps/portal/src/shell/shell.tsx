import { Box, Burger, Button, Drawer, Flex } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Outlet, useLocation, useNavigation } from 'react-router';
import { focusHeading } from '../ui/focus-heading.js';
import classes from './shell.module.css';
import { Sidebar } from './sidebar.js';
import { useShortcuts } from './use-shortcuts.js';

export interface ShellContext {
  /** Opens the sidebar on a phone. Each page puts it in its header. */
  menuButton: ReactNode;
}

export function Shell(): ReactNode {
  const { t } = useTranslation();
  const location = useLocation();
  const isLoading = useNavigation().state === 'loading';
  // The drawer belongs to the visit in which it was opened, so following a link closes it.
  const [openedAt, setOpenedAt] = useState<typeof location>();
  const menuButton = (
    <Burger hiddenFrom="sm" size="sm" aria-label={t('sidebar.open')} onClick={() => setOpenedAt(location)} />
  );
  useShortcuts();

  return (
    <Flex h="100dvh">
      <Button className={classes.skip} onClick={focusHeading}>
        {t('sidebar.skip')}
      </Button>
      {isLoading && <div className={classes.loading} />}
      <Box visibleFrom="sm" className={classes.rail}>
        <Sidebar />
      </Box>
      <Drawer.Root
        opened={openedAt === location}
        onClose={() => setOpenedAt(undefined)}
        size={300}
        padding={0}
      >
        <Drawer.Overlay />
        <Drawer.Content aria-label={t('sidebar.menu')}>
          <Sidebar closeButton={<Drawer.CloseButton aria-label={t('common.close')} />} />
        </Drawer.Content>
      </Drawer.Root>
      <Outlet context={{ menuButton } satisfies ShellContext} />
    </Flex>
  );
}
