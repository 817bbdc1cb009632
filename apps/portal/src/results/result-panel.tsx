import type { Figure, Result } from '@app/figures/figures.contract.js';
import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { CodeBlock } from '../transcript/code-block.js';
import { ResultDownloads } from './result-downloads.js';
import { ResultTable } from './result-table.js';

interface Props {
  taskId: string;
  result: Result;
  /** Its cell is marked. */
  figure?: Figure;
  /** Stands before the code, which fewer readers want. */
  children?: ReactNode;
}

export function ResultPanel({ taskId, result, figure, children }: Props): ReactNode {
  return (
    <Stack gap={6}>
      <ResultTable result={result} figure={figure} />
      <ResultDownloads taskId={taskId} resultId={result.id} />
      {children}
      <CodeBlock language={result.language}>{result.code}</CodeBlock>
    </Stack>
  );
}
