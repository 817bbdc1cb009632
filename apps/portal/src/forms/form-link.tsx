import { Anchor, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

/** The whole address, so that the user sees where it leads before deciding to go there. */
export function FormLink({ url }: { url: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Stack gap={4}>
      <Text size="sm" c="dimmed">
        {t('forms.visit', { host: new URL(url).host })}
      </Text>
      <Anchor href={url} target="_blank" rel="noopener noreferrer" size="sm" underline="always">
        {url}
      </Anchor>
    </Stack>
  );
}
