import { Drawer } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFocusReturn } from '../ui/use-focus-return.js';
import { Sidebar } from './sidebar.js';

export default function SidebarDrawer({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  useFocusReturn();
  return (
    <Drawer.Root opened onClose={onClose} size={300} padding={0}>
      <Drawer.Overlay />
      <Drawer.Content aria-label={t('sidebar.menu')}>
        <Sidebar closeButton={<Drawer.CloseButton aria-label={t('common.close')} />} />
      </Drawer.Content>
    </Drawer.Root>
  );
}
