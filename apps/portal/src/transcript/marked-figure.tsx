import type { Figure } from '@app/figures/figures.contract.js';
import { Tooltip } from '@mantine/core';
import type { TFunction } from 'i18next';
import type { HTMLAttributes, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

interface Props {
  figure: Figure;
  onOpen: () => void;
  /** The figure as it is drawn. */
  children: ReactNode;
}

export function MarkedFigure({ figure, onOpen, children }: Props): ReactNode {
  const { t } = useTranslation();
  const Tag = figure.verified ? 'data' : 'mark';
  const asButton: HTMLAttributes<HTMLElement> = {
    role: 'button',
    'aria-haspopup': 'dialog',
    onClick: onOpen,
    onKeyDown: (event) => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      onOpen();
    },
  };
  return (
    <Tooltip
      label={sourceOf(figure, t)}
      events={{ hover: true, focus: true, touch: true }}
      position="right"
      middlewares={{ flip: { fallbackPlacements: ['top'] }, shift: true }}
      multiline
      maw={340}
      withArrow
    >
      <Tag tabIndex={0} {...(figure.result && asButton)}>
        {children}
      </Tag>
    </Tooltip>
  );
}

function sourceOf({ verified, result, row, column, belongs_to: owner }: Figure, t: TFunction): string {
  if (!verified) return owner ? t('figure.misplaced', { owner }) : t('figure.unverified');
  if (result === undefined) return t('figure.checked');
  return row === undefined
    ? t('figure.rowCount', { result })
    : t('figure.cell', { result, column, row: row + 1 });
}
