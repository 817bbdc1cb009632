import { SimpleGrid, UnstyledButton } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './chat.module.css';

interface Props {
  questions: readonly string[];
  disabled: boolean;
  onPick: (question: string) => void;
}

export function Suggestions({ questions, disabled, onPick }: Props): ReactNode {
  return (
    <SimpleGrid role="group" minColWidth={230} spacing="xs">
      {questions.map((question) => (
        <UnstyledButton
          key={question}
          className={classes.suggestion}
          disabled={disabled}
          onClick={() => onPick(question)}
        >
          {question}
        </UnstyledButton>
      ))}
    </SimpleGrid>
  );
}
