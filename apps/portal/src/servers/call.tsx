import type { ServerResult } from '@app/mcp/servers.contract.js';
import { Button, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { cancelTask } from '../chat/cancel-task.js';
import { LiveSteps } from '../transcript/live-steps.js';
import type { TaskEnd } from '../transcript/use-activities.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { CallResult } from './call-result.js';
import type { TaskState } from '../transcript/use-task-end.js';

export function Call({ taskId, error, end, onEnd }: TaskState & { taskId: string }): ReactNode {
  const { t } = useTranslation();
  const stop = useMutation({ mutationFn: () => cancelTask(taskId) });

  if (error) return <ErrorAlert error={error} />;
  if (end?.type === 'error') {
    if (end.code === 'CANCELLED') return <Text size="sm">{t('servers.stopped')}</Text>;
    return <ErrorAlert error={{ message: end.text }} style={{ overflowWrap: 'anywhere' }} />;
  }
  if (end) return 'server' in end && <CallResult taskId={taskId} result={end as TaskEnd & ServerResult} />;
  return (
    <Stack>
      <LiveSteps taskId={taskId} onEnd={onEnd} />
      <ErrorAlert error={stop.error} />
      <Button variant="default" size="xs" me="auto" leftSection={<Square />} onClick={() => stop.mutate()}>
        {t('servers.stop')}
      </Button>
    </Stack>
  );
}
