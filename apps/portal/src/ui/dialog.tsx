import { Modal, type ModalProps } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { focusHeading } from './focus-heading.js';

/** Open for as long as it is rendered, so that its content starts afresh each time. */
export function Dialog(props: Omit<ModalProps, 'opened'>): ReactNode {
  const { t } = useTranslation();
  // Mantine gives the focus back only when `opened` changes.
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  useEffect(
    () => () => {
      opener?.focus();
      // The opener is gone if the dialog has deleted its row.
      if (document.activeElement === document.body) focusHeading();
    },
    [opener],
  );

  return <Modal opened padding="lg" closeButtonProps={{ 'aria-label': t('common.close') }} {...props} />;
}
