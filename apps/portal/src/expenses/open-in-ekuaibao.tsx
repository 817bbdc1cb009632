import type { Link } from '@app/ekuaibao/expenses.contract.js';
import { Button, type ButtonProps } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../api/request.js';
import { ErrorAlert } from '../ui/error-alert.js';

/** The link signs its holder in, so it is made on the click and kept nowhere. `path` is the route that makes it. */
export function OpenInEkuaibao({ path, ...look }: { path: string } & ButtonProps): ReactNode {
  const open = useMutation({
    mutationFn: async (tab: Window | null) => {
      const { url } = await request<Link>('POST', path);
      if (tab) tab.opener = null;
      (tab ?? window).location.assign(url);
    },
    onError: (_, tab) => tab?.close(),
  });

  return (
    <>
      <Button
        variant="default"
        rightSection={<ExternalLink />}
        loading={open.isPending}
        // A browser blocks a tab that is opened any later than the click.
        onClick={() => open.mutate(window.open())}
        {...look}
      />
      <ErrorAlert error={open.error} w="100%" />
    </>
  );
}
