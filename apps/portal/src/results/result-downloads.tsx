import type { Download } from '@app/analyst/results.contract.js';
import { Button, Group } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import i18next from 'i18next';
import { Download as DownloadIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { reach } from '../api/request.js';
import { ErrorAlert } from '../ui/error-alert.js';

const FORMATS = ['xlsx', 'csv'] as const;

export function ResultDownloads({ taskId, resultId }: { taskId: string; resultId: string }): ReactNode {
  const { t } = useTranslation();
  const { mutate, isPending, variables, error } = useMutation({
    mutationFn: (format: Download['format']) =>
      save(`/api/task/${taskId}/results/${resultId}?format=${format}`),
  });
  return (
    <>
      <Group gap={4}>
        {FORMATS.map((format) => (
          <Button
            key={format}
            variant="subtle"
            size="compact-xs"
            leftSection={<DownloadIcon />}
            loading={isPending && variables === format}
            onClick={() => mutate(format)}
          >
            {t(`download.${format}`)}
          </Button>
        ))}
      </Group>
      <ErrorAlert error={error} />
    </>
  );
}

/** A plain link would show neither the wait nor the reason for a refusal. */
async function save(url: string): Promise<void> {
  const response = await reach(url, { headers: { 'Accept-Language': i18next.language } });
  const disposition = response.headers.get('Content-Disposition') ?? '';
  const [, name = ''] =
    /filename\*=UTF-8''([^;]+)/.exec(disposition) ?? /filename="?([^";]+)/.exec(disposition) ?? [];
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await response.blob());
  link.download = decodeURIComponent(name);
  link.click();
  URL.revokeObjectURL(link.href);
}
