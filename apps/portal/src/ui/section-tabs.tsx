import type { ReactNode } from 'react';
import classes from './section-tabs.module.css';

/** A row of links to the screens of one area. */
export function SectionTabs({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <nav className={classes.sections} aria-label={label}>
      {children}
    </nav>
  );
}
