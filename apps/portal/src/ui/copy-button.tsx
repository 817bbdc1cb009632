import { Button, type ButtonProps } from '@mantine/core';
import { Check, Copy } from 'lucide-react';
import { type ReactNode, type RefObject, useState } from 'react';
import { useTranslation } from 'react-i18next';

/** Copies an element as it is shown, so that a table stays a table where it is pasted. */
export function CopyButton({
  source,
  ...props
}: { source: RefObject<HTMLElement | null> } & ButtonProps): ReactNode {
  const { t } = useTranslation();
  const [isCopied, setCopied] = useState(false);

  function copy(): void {
    if (source.current) getSelection()?.selectAllChildren(source.current);
    // `navigator.clipboard` does not exist over plain HTTP.
    setCopied(document.execCommand('copy'));
  }

  return (
    <Button
      leftSection={isCopied ? <Check /> : <Copy />}
      onClick={copy}
      onBlur={() => setCopied(false)}
      {...props}
    >
      {t(isCopied ? 'connect.copied' : 'connect.copy')}
    </Button>
  );
}
