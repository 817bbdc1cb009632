import type { Figure } from '@app/figures/figures.contract.js';
import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Dialog } from '../ui/dialog.js';
import { ErrorAlert } from '../ui/error-alert.js';

interface Props {
  figure: Figure;
  onClose: () => void;
  children: ReactNode;
}

export function FigureDialog({ figure, onClose, children }: Props): ReactNode {
  const { t } = useTranslation();
  const misplaced = figure.belongs_to
    ? { message: t('figure.misplaced', { owner: figure.belongs_to }) }
    : null;
  return (
    <Dialog title={t('trace.title', { figure: figure.text })} size="xl" onClose={onClose}>
      <Stack>
        <ErrorAlert error={misplaced} />
        {children}
      </Stack>
    </Dialog>
  );
}
