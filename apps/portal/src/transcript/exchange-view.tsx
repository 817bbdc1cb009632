import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { filesQuery } from '../api/queries.js';
import classes from './transcript.module.css';

interface Props {
  question: string;
  fileIds?: number[];
  isLatest: boolean;
  /** The answer, or what stands in its place. */
  children: ReactNode;
}

export function ExchangeView({ question, fileIds = [], isLatest, children }: Props): ReactNode {
  const { t } = useTranslation();
  const { data: files = [] } = useQuery(filesQuery);
  const names = fileIds.map((id) => files.find((file) => file.id === id)?.name ?? t('files.deleted'));
  return (
    <div className={classes.exchange} ref={isLatest ? bringToTop : undefined}>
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

function bringToTop(element: HTMLElement | null): void {
  element?.scrollIntoView();
}
