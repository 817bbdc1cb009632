import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { filesQuery } from '../api/queries.js';
import classes from './transcript.module.css';
import { useFollowing } from './use-following.js';

interface Props {
  question: string;
  fileIds?: number[];
  isLatest: boolean;
  isRunning?: boolean;
  /** The answer, or what stands in its place. */
  children: ReactNode;
}

export function ExchangeView({
  question,
  fileIds = [],
  isLatest,
  isRunning = false,
  children,
}: Props): ReactNode {
  const { t } = useTranslation();
  const { data: files = [] } = useQuery(filesQuery);
  const names = fileIds.map((id) => files.find((file) => file.id === id)?.name ?? t('files.deleted'));
  const exchange = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (isLatest) exchange.current?.scrollIntoView();
  }, [isLatest]);
  useFollowing(exchange, isRunning);
  return (
    <div className={classes.exchange} ref={exchange}>
      <div className={classes.question}>
        <div className={classes.bubble}>{question}</div>
        <Text size="xs" c="dimmed" px="xs">
          {names.join(' · ')}
        </Text>
      </div>
      <div aria-live="polite">{children}</div>
    </div>
  );
}
