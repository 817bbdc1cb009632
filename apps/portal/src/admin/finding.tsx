import type { FindingStatus } from '@app/core/core.contract.js';
import { Group, Text } from '@mantine/core';
import { CircleCheck, CircleMinus, CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

const LOOKS = {
  ok: { Icon: CircleCheck, color: 'var(--mantine-color-teal-text)' },
  skipped: { Icon: CircleMinus, color: 'var(--mantine-color-dimmed)' },
  warning: { Icon: TriangleAlert, color: 'var(--atrium-caution)' },
  failed: { Icon: CircleX, color: 'var(--mantine-color-red-text)' },
};

/** What a check found. With no text, it is the status in a word. */
export function Finding({ status, text }: { status: FindingStatus; text?: string }): ReactNode {
  const { t } = useTranslation();
  const { Icon, color } = LOOKS[status];
  const word = t(`admin.status.${status}`);
  return (
    <Group gap="xs" align="start" wrap="nowrap">
      <Icon
        color={color}
        style={{ flex: 'none', marginTop: 2 }}
        {...(text && { role: 'img', 'aria-label': word })}
      />
      <Text size="sm" fw={text ? undefined : 500}>
        {text ?? word}
      </Text>
    </Group>
  );
}
