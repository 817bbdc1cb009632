import { Alert } from '@mantine/core';
import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';

export function SimulatedNote({ children }: { children: ReactNode }): ReactNode {
  return (
    <Alert role="note" color="yellow" px="sm" py="xs" icon={<FlaskConical />}>
      {children}
    </Alert>
  );
}
