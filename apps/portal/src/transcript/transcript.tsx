import type { MessageView } from '@app/conversations/conversations.contract.js';
import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { filesQuery } from '../api/queries.js';
import { exchangesOf } from '../chat/exchanges.js';
import { Answer } from './answer.js';
import { LiveSteps } from './live-steps.js';
import classes from './transcript.module.css';

interface Props {
  messages: MessageView[];
  onAsking: (isAsking: boolean) => void;
}

export function Transcript({ messages, onAsking }: Props): ReactNode {
  return exchangesOf(messages).map(({ question, answer }, index, all) => (
    <div
      key={question.id}
      className={classes.exchange}
      ref={index === all.length - 1 ? bringToTop : undefined}
    >
      <Question message={question} />
      <div aria-live="polite">
        {answer ? <Answer message={answer} /> : <LiveSteps taskId={question.task_id} onAsking={onAsking} />}
      </div>
    </div>
  ));
}

function Question({ message }: { message: MessageView }): ReactNode {
  const { t } = useTranslation();
  const { data: files = [] } = useQuery(filesQuery);
  const { file_ids: ids = [] } = message.metadata as { file_ids?: number[] };
  const names = ids.map((id) => files.find((file) => file.id === id)?.name ?? t('files.deleted'));
  return (
    <div className={classes.question}>
      <div className={classes.bubble}>{message.content}</div>
      <Text size="xs" c="dimmed" px="xs">
        {names.join(' · ')}
      </Text>
    </div>
  );
}

function bringToTop(element: HTMLElement | null): void {
  element?.scrollIntoView();
}
