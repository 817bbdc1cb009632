import { Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './chat.module.css';

interface Props {
  title: string;
  promise: string;
  children?: ReactNode;
}

export function Welcome({ title, promise, children }: Props): ReactNode {
  return (
    <Stack className={classes.column} gap="xl" pt="14vh">
      <Stack gap="xs" ta="center">
        <Title order={2}>{title}</Title>
        <Text c="dimmed">{promise}</Text>
      </Stack>
      {children}
    </Stack>
  );
}
