import { clamp, useLocalStorage } from '@mantine/hooks';
import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import classes from './sheet.module.css';

const [NARROWEST, WIDEST, KEY_STEP] = [30, 70, 5];

/** Takes a share of its row, which the user drags or sets with the arrow keys. */
export function SidePanel({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const { t } = useTranslation();
  const [percent, setPercent] = useLocalStorage({
    key: 'atrium.sheetWidth',
    defaultValue: 46,
    getInitialValueInEffect: false,
  });
  const resize = (to: number): void => setPercent(clamp(to, NARROWEST, WIDEST));

  function drag({ currentTarget: handle, pointerId, clientX }: PointerEvent): void {
    if (!handle.hasPointerCapture(pointerId)) return;
    const { right, width } = handle.closest('aside')!.parentElement!.getBoundingClientRect();
    resize((100 * (right - clientX)) / width);
  }

  function step({ key }: KeyboardEvent): void {
    if (key === 'ArrowLeft') resize(percent + KEY_STEP);
    if (key === 'ArrowRight') resize(percent - KEY_STEP);
  }

  return (
    <aside className={classes.panel} aria-label={label} style={{ width: `${percent}%` }}>
      <div
        className={classes.handle}
        role="separator"
        tabIndex={0}
        aria-label={t('sheet.width')}
        aria-orientation="vertical"
        aria-valuemin={NARROWEST}
        aria-valuemax={WIDEST}
        aria-valuenow={Math.round(percent)}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={drag}
        onKeyDown={step}
      />
      {children}
    </aside>
  );
}
