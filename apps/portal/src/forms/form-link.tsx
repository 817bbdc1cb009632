import { Anchor, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

/** The whole address, so that the user sees where it leads before deciding to go there. */
export function FormLink({ url }: { url: string }): ReactNode {
  const { t } = useTranslation();
  const { host, href } = new URL(url, location.origin);
  return (
    <Stack gap={4}>
      <Text size="sm" c="dimmed">
        {t('forms.visit', { host })}
      </Text>
      <Anchor href={href} target="_blank" rel="noopener noreferrer" size="sm" underline="always">
        {href}
      </Anchor>
    </Stack>
  );
}
