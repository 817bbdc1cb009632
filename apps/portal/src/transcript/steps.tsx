import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CodeBlock } from './code-block.js';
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
          {kind === 'thought' && <Text size="sm">{text}</Text>}
          {kind === 'code' && <CodeBlock language={languageOf(text)}>{text}</CodeBlock>}
          {kind === 'observation' && (
            <pre className={classes.code} tabIndex={0}>
              {text}
            </pre>
          )}
        </li>
      ))}
    </ol>
  );
}

/** A step does not say. */
function languageOf(code: string): string {
  if (code.startsWith('{')) return 'json';
  return /^[\s(]*(--|select\b|with\b(?!.*:\n)|from\b(?!.* import )|(un)?pivot\b)/i.test(code)
    ? 'sql'
    : 'python';
}
