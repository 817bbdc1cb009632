import { Group, Loader, Stack, Text } from '@mantine/core';
import { type ComponentType, type ReactNode, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert } from '../ui/error-alert.js';
import { type Step, Steps } from './steps.js';
import { TaskForm, type TaskFormProps } from '../forms/task-form.js';
import { type Activity, type TaskEnd, useActivities } from './use-activities.js';

interface Props {
  taskId: string;
  /** Draws the task's forms in a way of its own. */
  FormView?: ComponentType<TaskFormProps>;
  /** Told whether the task is waiting for the user. */
  onAsking?: (isAsking: boolean) => void;
  /** Must not change between renders. */
  onEnd?: (end: TaskEnd) => void;
}

export function LiveSteps({ taskId, FormView = TaskForm, onAsking, onEnd }: Props): ReactNode {
  const { t } = useTranslation();
  const { activities, isReconnecting, error } = useActivities(taskId, onEnd);
  const latest = activities.at(-1);
  const isAsking = latest?.type === 'input_required';
  useEffect(() => {
    onAsking?.(isAsking);
    return () => onAsking?.(false);
  }, [isAsking, onAsking]);

  if (error) return <ErrorAlert error={error} />;
  const steps = activities.flatMap(stepOf);
  const doing = latest?.type === 'progress' ? latest.text : t('chat.working');
  return (
    <Stack gap="sm">
      {isAsking ? (
        <FormView key={latest.form.id} taskId={taskId} form={latest.form} />
      ) : (
        steps.length > 0 && <Steps steps={steps} />
      )}
      {(isReconnecting || !isAsking) && (
        <Group gap="xs" wrap="nowrap">
          <Loader size={16} flex="none" color={isReconnecting ? 'orange' : undefined} />
          <Text size="sm" c={isReconnecting ? 'var(--atrium-caution)' : 'dimmed'}>
            {isReconnecting ? t('transcript.reconnecting') : doing}
          </Text>
        </Group>
      )}
    </Stack>
  );
}

function stepOf(activity: Activity): Step[] {
  if (activity.type === 'progress' || activity.type === 'input_required' || !activity.text) return [];
  if (activity.type === 'observation') return [{ kind: 'observation', text: activity.text }];
  // A report is shown only once its figures have been checked.
  if (activity.action === 'DONE') return [];
  return [{ kind: activity.action === 'THINK' ? 'thought' : 'code', text: activity.text }];
}
