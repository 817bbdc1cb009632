import type { ReactNode } from 'react';
import classes from './expenses.module.css';

/** Labels and values in ruled rows, as on a paper form. */
export function Sheet({ children }: { children: ReactNode }): ReactNode {
  return <dl className={classes.sheet}>{children}</dl>;
}

export function SheetRow({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className={classes.row}>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}
