import type { MessageView } from '@app/conversations/conversations.contract.js';
import { clip } from '@app/core';

export const HISTORY_MESSAGES = 6;
const ANSWER_LENGTH = 500;

export interface PastMessage {
  role: 'user' | 'assistant';
  content: string;
}

/** The last messages as the model sees them. A question asked again in a row counts once, with its latest answer. */
export function condenseHistory(messages: MessageView[]): PastMessage[] {
  const questions = messages.filter(({ role }) => role === 'user');
  const repeated = new Set(
    questions
      .filter(({ content }, index) => questions[index + 1]?.content === content)
      .map(({ task_id }) => task_id),
  );
  return messages
    .filter(({ task_id, metadata }) => !repeated.has(task_id) && !('error' in metadata))
    .slice(-HISTORY_MESSAGES)
    .map(({ role, content }) => ({
      role,
      content: role === 'assistant' ? clip(content, ANSWER_LENGTH) : content,
    }));
}
