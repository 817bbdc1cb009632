import type { ReactNode } from 'react';

export function SaveButton(_: { taskId: string }): ReactNode {
  return null;
}
