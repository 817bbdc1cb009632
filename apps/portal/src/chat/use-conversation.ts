import type { SessionView } from '@app/conversations/conversations.contract.js';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { messagesQuery, sessionsQuery } from '../api/queries.js';
import { cancelTask } from './cancel-task.js';
import { type Exchange, exchangesOf, runningTaskOf } from './exchanges.js';

export interface Conversation {
  /** Absent until the session and its messages have arrived. */
  session: SessionView | undefined;
  exchanges: Exchange[];
  error: Error | null;
  /** The task at work. One that waits for the user does not count. */
  runningTask: string | undefined;
  onAsking: (isAsking: boolean) => void;
  /** A new question takes the place of one whose form is still open. */
  leaveForm: () => Promise<void>;
}

export function useConversation(sessionId: string): Conversation {
  const sessions = useQuery(sessionsQuery);
  const { data: messages, error } = useQuery({
    ...messagesQuery(sessionId),
    // The event stream says when the answer is there. This is for when the stream is refused or a proxy holds it up.
    refetchInterval: ({ state }) => (runningTaskOf(state.data) ? 5000 : false),
  });
  const [isAsking, setAsking] = useState(false);
  const openTask = runningTaskOf(messages);

  return {
    session: messages && sessions.data?.find(({ id }) => String(id) === sessionId),
    exchanges: exchangesOf(messages),
    error: error ?? sessions.error,
    runningTask: isAsking ? undefined : openTask,
    onAsking: setAsking,
    leaveForm: async () => {
      if (openTask) await cancelTask(openTask);
    },
  };
}
