import { Group, Paper, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section>
      <Title order={2} size="h6" mb="xs">
        {title}
      </Title>
      <Paper withBorder p="md">
        <Stack gap="lg">{children}</Stack>
      </Paper>
    </section>
  );
}

interface Props {
  name: string;
  about?: string;
  /** The control. On a phone, a wide one drops below the name. */
  children?: ReactNode;
}

export function Setting({ name, about, children }: Props): ReactNode {
  return (
    <Group gap="xs">
      <Stack gap={0} flex="1 1 150px">
        <Text size="sm" fw={500}>
          {name}
        </Text>
        {about && (
          <Text size="sm" c="dimmed">
            {about}
          </Text>
        )}
      </Stack>
      {children}
    </Group>
  );
}
