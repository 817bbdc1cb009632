import type { TaskStatus } from '@app/tasks/tasks.contract.js';
import { skipToken, useQuery } from '@tanstack/react-query';
import { useCallback, useState } from 'react';
import { get } from '../api/queries.js';
import type { TaskEnd } from './use-activities.js';

export interface TaskState {
  /** Why the task cannot be followed, which its event stream would not tell. */
  error: Error | null;
  end: TaskEnd | undefined;
  onEnd: (end: TaskEnd) => void;
}

export function useTaskEnd(taskId: string | undefined): TaskState {
  const status = get<TaskStatus>('task', taskId ?? '', 'status');
  const { error } = useQuery({
    ...status,
    queryFn: taskId ? status.queryFn : skipToken,
    staleTime: Infinity,
  });
  const [ended, setEnded] = useState<{ taskId: string | undefined; end: TaskEnd }>();
  const onEnd = useCallback((end: TaskEnd) => setEnded({ taskId, end }), [taskId]);
  return { error, end: ended?.taskId === taskId ? ended?.end : undefined, onEnd };
}
