import { Modal, type ModalProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFocusReturn } from './use-focus-return.js';

/** Open for as long as it is rendered, so that its content starts afresh each time. */
export function Dialog(props: Omit<ModalProps, 'opened'>): ReactNode {
  const { t } = useTranslation();
  useFocusReturn();
  return <Modal opened padding="lg" closeButtonProps={{ 'aria-label': t('common.close') }} {...props} />;
}
