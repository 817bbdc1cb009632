import type { BipQuestion } from '@app/bip/bip.contract.js';
import type { StartedTask } from '@app/tasks/tasks.contract.js';
import { useQueryClient } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { sessionsQuery } from '../api/queries.js';
import { ApiError, requestAt } from '../api/request.js';
import { sessionPath } from '../chat/session-path.js';
import { useKeptText } from '../ui/use-kept-text.js';
import { connectionQuery, LOGIN_NEEDED } from './connection-query.js';

/** A login pasted into the wrong box would be stored as a question, and shown to a model. */
const COOKIE = /([_-]session|XSRF-TOKEN)=/;

export interface Asking {
  ask: (question: string) => Promise<void>;
  /** A question that was refused for want of a portal login, and so is in no session yet. Empty if there is none. */
  held: string;
  dropHeld: () => void;
}

/** Asks the college assistant, and opens the session if that is new. */
export function useAsk(sessionId?: number): Asking {
  const queryClient = useQueryClient();
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [held, hold] = useKeptText(`college.${sessionId ?? 'new'}`);

  async function ask(question: string): Promise<void> {
    if (COOKIE.test(question)) throw new Error(t('college.notAQuestion'));
    const body: BipQuestion = { user_question: question, session_id: sessionId };
    try {
      const task = await requestAt<StartedTask>('POST', '/assistant/ask/stream', body);
      await queryClient.invalidateQueries(sessionsQuery);
      hold('');
      if (!sessionId) await navigate(sessionPath({ id: task.session_id!, assistant: 'bip' }));
    } catch (error) {
      if (!(error instanceof ApiError && error.code === LOGIN_NEEDED)) throw error;
      await queryClient.invalidateQueries(connectionQuery);
      hold(question);
    }
  }

  return { ask, held, dropHeld: () => hold('') };
}
