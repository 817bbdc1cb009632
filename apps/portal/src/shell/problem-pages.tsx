import { Button, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { Page } from './page.js';

export function NotFoundPage(): ReactNode {
  const { t } = useTranslation();
  return (
    <Page title={t('errors.notFoundTitle')}>
      <Stack m="auto" p="md" align="center">
        <Text>{t('errors.notFound')}</Text>
        <Button component={Link} to="/">
          {t('chat.new')}
        </Button>
      </Stack>
    </Page>
  );
}

/** Takes the place of one page, most often because an upgrade has removed the script that it asked for. */
export function FailedPage(): ReactNode {
  const { t } = useTranslation();
  return (
    <Page title={t('errors.brokenTitle')}>
      <ReloadOffer />
    </Page>
  );
}

/** Takes the place of the whole portal. */
export function BrokenPage({ message }: { message?: string }): ReactNode {
  return (
    <Stack component="main" h="100dvh">
      <ReloadOffer message={message} />
    </Stack>
  );
}

function ReloadOffer({ message }: { message?: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Stack m="auto" p="md" maw={440} align="center" ta="center">
      <Text role="alert">{message ?? t('errors.broken')}</Text>
      <Button onClick={() => location.reload()}>{t('errors.reload')}</Button>
    </Stack>
  );
}
