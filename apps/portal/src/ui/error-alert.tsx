import { Alert, type AlertProps } from '@mantine/core';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

/** Shows nothing while there is no error. */
export function ErrorAlert({
  error,
  ...props
}: { error: { message: string } | null } & AlertProps): ReactNode {
  return (
    error && (
      <Alert color="red" p="sm" icon={<CircleAlert />} {...props}>
        {error.message}
      </Alert>
    )
  );
}
