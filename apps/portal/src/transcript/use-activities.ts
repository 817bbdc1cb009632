import type { TaskEvent, TaskStatus } from '@app/tasks/tasks.contract.js';
import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { get, sessionsQuery } from '../api/queries.js';
import { ApiError } from '../api/request.js';

export type TaskEnd = Extract<TaskEvent, { type: 'done' | 'error' }>;
export type Activity = Exclude<TaskEvent, TaskEnd>;

interface Following {
  activities: Activity[];
  isReconnecting: boolean;
  /** Why the task can no longer be followed. */
  error: Error | null;
}

const RECONNECT_MS = 2000;

/**
 * Follows a task from its first event. A browser would reconnect by itself, but gives up for good at a proxy's 502
 * while the server restarts, and does not tell that from an expired login.
 */
export function useActivities(taskId: string, onEnd?: (end: TaskEnd) => void): Following {
  const queryClient = useQueryClient();
  const [activities, setActivities] = useState<Activity[]>([]);
  const [isReconnecting, setReconnecting] = useState(false);
  const [error, setError] = useState<Error | null>(null);

  useEffect(() => {
    const seen: Activity[] = [];
    let source: EventSource;
    let timer: number | undefined;

    function connect(): void {
      source = new EventSource(`/api/task/${taskId}/events?after=${seen.length}`);
      source.onopen = () => setReconnecting(false);
      source.onmessage = ({ data }: MessageEvent<string>) => receive(JSON.parse(data) as TaskEvent);
      source.onerror = () => {
        const wasRefused = source.readyState === EventSource.CLOSED;
        source.close();
        setReconnecting(true);
        timer = window.setTimeout(connect, RECONNECT_MS);
        if (wasRefused)
          queryClient
            .fetchQuery({ ...get<TaskStatus>('task', taskId, 'status'), staleTime: 0, retry: false })
            .catch(stopIfGone);
      };
    }

    function receive(event: TaskEvent): void {
      if (event.type === 'done' || event.type === 'error') {
        source.close();
        onEnd?.(event);
        void queryClient.invalidateQueries(sessionsQuery);
      } else {
        seen.push(event);
        setActivities([...seen]);
      }
    }

    function stopIfGone(refusal: unknown): void {
      if (!(refusal instanceof ApiError && refusal.status === 404)) return;
      stop();
      setError(refusal);
    }

    function stop(): void {
      source.close();
      clearTimeout(timer);
    }

    connect();
    return stop;
  }, [taskId, onEnd, queryClient]);

  return { activities, isReconnecting, error };
}
