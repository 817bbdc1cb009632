import type { MessageView } from '@app/conversations/conversations.contract.js';

export interface Exchange {
  question: MessageView;
  /** Absent while the question's task is running. */
  answer?: MessageView;
}

export function exchangesOf(messages: MessageView[] = []): Exchange[] {
  const answers = new Map(
    messages.filter(({ role }) => role === 'assistant').map((answer) => [answer.task_id, answer]),
  );
  return messages
    .filter(({ role }) => role === 'user')
    .map((question) => ({ question, answer: answers.get(question.task_id) }));
}

export function runningTaskOf(messages?: MessageView[]): string | undefined {
  return exchangesOf(messages).find(({ answer }) => !answer)?.question.task_id;
}
