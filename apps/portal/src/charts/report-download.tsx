import { Button } from '@mantine/core';
import { FileDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

export function ReportDownload({ taskId }: { taskId: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Button
      component="a"
      href={`/api/task/${taskId}/report`}
      download
      variant="default"
      size="xs"
      leftSection={<FileDown />}
    >
      {t('charts.downloadReport')}
    </Button>
  );
}
