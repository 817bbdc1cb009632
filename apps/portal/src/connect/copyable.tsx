import { Button, Code, Group } from '@mantine/core';
import { Check, Copy } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';

export function Copyable({ text, label }: { text: string; label: string }): ReactNode {
  const { t } = useTranslation();
  const block = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState<string>();

  function copy(): void {
    if (block.current) getSelection()?.selectAllChildren(block.current);
    // `navigator.clipboard` does not exist over plain HTTP.
    if (document.execCommand('copy')) setCopied(text);
  }

  return (
    <Group role="group" aria-label={label} gap="xs" align="start" wrap="nowrap">
      <Code ref={block} block flex={1} style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {text}
      </Code>
      <Button
        variant="default"
        size="xs"
        mt={4}
        leftSection={copied === text ? <Check /> : <Copy />}
        onClick={copy}
        onBlur={() => setCopied(undefined)}
      >
        {t(copied === text ? 'connect.copied' : 'connect.copy')}
      </Button>
    </Group>
  );
}
