import { useWindowEvent } from '@mantine/hooks';
import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { connectionQuery } from './connection-query.js';

export interface Extension {
  pairing_id: number | null;
}

/** What the extension in this browser says of itself. Absent when it is not installed. */
export function useExtension(): Extension | undefined {
  const queryClient = useQueryClient();
  const [extension, setExtension] = useState<Extension>();

  useWindowEvent('message', ({ source, data }: MessageEvent<(Extension & { type: string }) | null>) => {
    if (source !== window || data?.type !== 'atrium-bip:state') return;
    setExtension(data);
    void queryClient.invalidateQueries(connectionQuery);
  });
  useEffect(() => postMessage({ type: 'atrium-bip:ask' }, location.origin), []);

  return extension;
}
