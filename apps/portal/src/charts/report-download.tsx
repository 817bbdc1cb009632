import type { ReactNode } from 'react';

export function ReportDownload(_: { taskId: string }): ReactNode {
  return null;
}
