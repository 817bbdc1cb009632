import type { ReactNode } from 'react';
import classes from './chat.module.css';

/** The exchanges scroll, and the composer stays below them. */
export function ChatLayout({ composer, children }: { composer: ReactNode; children: ReactNode }): ReactNode {
  return (
    <>
      <div className={classes.scroller}>
        <div className={classes.column}>{children}</div>
      </div>
      <div className={classes.column}>{composer}</div>
    </>
  );
}
