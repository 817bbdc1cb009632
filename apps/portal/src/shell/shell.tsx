import { Box, Burger, Button, Flex } from '@mantine/core';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Outlet, useLocation, useNavigation } from 'react-router';
import { focusHeading } from '../ui/focus-heading.js';
import type { ShellContext } from './shell-context.js';
import classes from './shell.module.css';
import { Sidebar } from './sidebar.js';
import { useShortcuts } from './use-shortcuts.js';

const SidebarDrawer = lazy(() => import('./sidebar-drawer.js'));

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
      <Suspense>{openedAt === location && <SidebarDrawer onClose={() => setOpenedAt(undefined)} />}</Suspense>
      <Outlet context={{ menuButton } satisfies ShellContext} />
    </Flex>
  );
}
