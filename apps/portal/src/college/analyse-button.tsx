import type { FileView } from '@app/files/files.contract.js';
import { Button } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { filesQuery } from '../api/queries.js';
import { request } from '../api/request.js';
import { ErrorAlert } from '../ui/error-alert.js';

/** Saves all of a result's rows as an internal-only file, and opens the analyst with it chosen. */
export function AnalyseButton({ taskId, resultId }: { taskId: string; resultId: string }): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const navigate = useNavigate();
  const save = useMutation({
    mutationFn: () => request<FileView>('POST', `/bip/answers/${taskId}/results/${resultId}/file`),
    onSuccess: () => queryClient.invalidateQueries(filesQuery),
  });
  return (
    <>
      <Button
        variant="light"
        size="compact-sm"
        leftSection={<ChartColumn />}
        loading={save.isPending}
        onClick={() => save.mutate(undefined, { onSuccess: ({ id }) => void navigate(`/?file=${id}`) })}
      >
        {t('college.analyse')}
      </Button>
      <ErrorAlert error={save.error} />
    </>
  );
}
