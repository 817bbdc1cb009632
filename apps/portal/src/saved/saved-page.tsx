import { Container, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '../shell/page.js';
import { Pending } from '../ui/pending.js';
import { SavedCard } from './saved-card.js';
import { savedQuery } from './saved-query.js';

export function SavedPage(): ReactNode {
  const { t } = useTranslation();
  const { data: analyses, error } = useQuery(savedQuery);
  return (
    <Page title={t('saved.title')}>
      <Container w="100%" size={800} py="md">
        {analyses ? (
          <Stack gap="sm">
            <Text size="sm" c="dimmed">
              {t('saved.help')}
            </Text>
            {analyses.length === 0 && (
              <Text size="sm" c="dimmed" ta="center" py="lg">
                {t('saved.empty')}
              </Text>
            )}
            {analyses.map((saved) => (
              <SavedCard key={saved.id} saved={saved} />
            ))}
          </Stack>
        ) : (
          <Pending error={error} />
        )}
      </Container>
    </Page>
  );
}
