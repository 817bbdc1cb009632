import { Button, Group, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  label: string;
  /** Stays in sight, next to the label. */
  beside?: ReactNode;
  children: ReactNode;
}

export function Fold({ label, beside, children }: Props): ReactNode {
  const [opened, { toggle }] = useDisclosure();
  return (
    <Stack gap="xs">
      <Group gap="xs">
        <Button
          variant="transparent"
          c="dimmed"
          size="compact-sm"
          fw={400}
          p={0}
          bd={0}
          leftSection={opened ? <ChevronDown /> : <ChevronRight />}
          aria-expanded={opened}
          onClick={toggle}
        >
          {label}
        </Button>
        {beside}
      </Group>
      {opened && children}
    </Stack>
  );
}
