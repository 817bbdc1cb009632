import { Button, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

export function Fold({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const [opened, { toggle }] = useDisclosure();
  return (
    <Stack gap="xs">
      <Button
        variant="transparent"
        c="dimmed"
        size="compact-sm"
        fw={400}
        w="fit-content"
        p={0}
        bd={0}
        leftSection={opened ? <ChevronDown /> : <ChevronRight />}
        aria-expanded={opened}
        onClick={toggle}
      >
        {label}
      </Button>
      {opened && children}
    </Stack>
  );
}
