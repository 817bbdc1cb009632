import type { TaskEvent } from '@app/tasks/tasks.contract.js';
import { Group, Loader, Stack, Text } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { sessionsQuery } from '../api/queries.js';
import { type Step, Steps } from './steps.js';
import { TaskForm, type TaskFormProps } from './task-form.js';

export type TaskEnd = Extract<TaskEvent, { type: 'done' | 'error' }>;
type Activity = Exclude<TaskEvent, TaskEnd>;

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
  const activities = useActivities(taskId, onEnd);
  const latest = activities.at(-1);
  const isAsking = latest?.type === 'input_required';
  useEffect(() => {
    onAsking?.(isAsking);
    return () => onAsking?.(false);
  }, [isAsking, onAsking]);

  if (isAsking) return <FormView key={latest.form.id} taskId={taskId} form={latest.form} />;
  return (
    <Stack gap="sm">
      <Group gap="xs" wrap="nowrap">
        <Loader size={16} />
        <Text size="sm" c="dimmed">
          {latest?.type === 'progress' ? latest.text : t('chat.working')}
        </Text>
      </Group>
      <Steps steps={activities.flatMap(stepOf)} />
    </Stack>
  );
}

/** Follows a task from its first event. After a dropped connection the browser resumes by itself. */
function useActivities(taskId: string, onEnd: Props['onEnd']): Activity[] {
  const queryClient = useQueryClient();
  const [activities, setActivities] = useState<Activity[]>([]);

  useEffect(() => {
    const source = new EventSource(`/api/task/${taskId}/events`);
    source.onmessage = ({ data }: MessageEvent<string>) => {
      const event = JSON.parse(data) as TaskEvent;
      if (event.type === 'done' || event.type === 'error') {
        source.close();
        onEnd?.(event);
        void queryClient.invalidateQueries(sessionsQuery);
      } else {
        setActivities((earlier) => [...earlier, event]);
      }
    };
    return () => source.close();
  }, [taskId, onEnd, queryClient]);

  return activities;
}

function stepOf(activity: Activity): Step[] {
  if (activity.type === 'progress' || activity.type === 'input_required' || !activity.text) return [];
  if (activity.type === 'observation') return [{ kind: 'observation', text: activity.text }];
  // A report is shown only once its figures have been checked.
  if (activity.action === 'DONE') return [];
  return [{ kind: activity.action === 'THINK' ? 'thought' : 'code', text: activity.text }];
}
