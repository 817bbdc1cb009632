import { Button, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { Page } from './page.js';

export function NotFoundPage(): ReactNode {
  const { t } = useTranslation();
  return (
    <Page title="Atrium">
      <Stack m="auto" p="md" align="center">
        <Text>{t('errors.notFound')}</Text>
        <Button component={Link} to="/">
          {t('chat.new')}
        </Button>
      </Stack>
    </Page>
  );
}

export function BrokenPage({ message }: { message?: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Stack component="main" h="100dvh" p="md" align="center" justify="center">
      <Text role="alert">{message ?? t('errors.broken')}</Text>
      <Button onClick={() => location.reload()}>{t('errors.reload')}</Button>
    </Stack>
  );
}
