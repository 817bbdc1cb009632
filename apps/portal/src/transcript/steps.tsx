import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import classes from './transcript.module.css';

export interface Step {
  kind: 'thought' | 'code' | 'observation';
  text: string;
}

export function Steps({ steps }: { steps: Step[] }): ReactNode {
  const { t } = useTranslation();
  return (
    <ol className={classes.steps} aria-label={t('steps.title')}>
      {steps.map(({ kind, text }, index) => (
        <li key={index}>
          <Text size="xs" c="dimmed" fw={500} mb={4}>
            {t(`steps.${kind}`)}
          </Text>
          {kind === 'thought' ? <Text size="sm">{text}</Text> : <pre className={classes.code}>{text}</pre>}
        </li>
      ))}
    </ol>
  );
}
