import { Anchor } from '@mantine/core';
import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  url: string | null;
  /** Names a link that shows only its icon. */
  label?: string;
  children?: ReactNode;
}

/** Shows nothing unless the address is that of a web page. */
export function PortalLink({ url, label, children }: Props): ReactNode {
  if (!url || !/^https?:\/\//i.test(url)) return null;
  return (
    <Anchor href={url} target="_blank" rel="noopener noreferrer" size="sm" aria-label={label} title={label}>
      {children} <ExternalLink style={{ verticalAlign: -2 }} />
    </Anchor>
  );
}
