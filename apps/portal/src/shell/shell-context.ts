import type { ReactNode } from 'react';

export interface ShellContext {
  /** Opens the sidebar on a phone. Each page puts it in its header. */
  menuButton: ReactNode;
}
