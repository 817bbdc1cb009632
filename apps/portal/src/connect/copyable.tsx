import { Code, Group } from '@mantine/core';
import { type ReactNode, useRef } from 'react';
import { CopyButton } from '../ui/copy-button.js';

export function Copyable({ text, label }: { text: string; label: string }): ReactNode {
  const block = useRef<HTMLElement>(null);
  return (
    <Group role="group" aria-label={label} gap="xs" align="start" wrap="nowrap">
      <Code ref={block} block flex={1} style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {text}
      </Code>
      <CopyButton key={text} source={block} variant="default" size="xs" mt={4} />
    </Group>
  );
}
