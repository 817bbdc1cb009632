import type { MemoryView } from '@app/analyst/memory.contract.js';
import { Button, Container, Group, Stack, Text, TextInput, Title } from '@mantine/core';
import { useDisclosure, useInputState } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { Plus, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '../shell/page.js';
import { Pending } from '../ui/pending.js';
import { MemoryCard } from './memory-card.js';
import { MemoryDialog } from './memory-dialog.js';
import { memoryQuery } from './memory-query.js';

export function MemoryPage(): ReactNode {
  const { t } = useTranslation();
  const { data: entries, error } = useQuery(memoryQuery);
  const [isAdding, dialog] = useDisclosure();
  const [search, setSearch] = useInputState('');
  const isFound = ({ content, tags }: MemoryView): boolean =>
    [content, ...tags].some((text) => text.toLowerCase().includes(search.trim().toLowerCase()));

  return (
    <Page title={t('memory.title')}>
      <Container w="100%" size={800} py="md">
        {entries ? (
          <Stack gap="xl">
            <Section
              title={t('memory.project')}
              help={t('memory.projectHelp')}
              empty={t('memory.projectEmpty')}
              entries={entries.filter(({ kind }) => kind === 'project')}
            >
              <Button leftSection={<Plus />} onClick={dialog.open}>
                {t('memory.add')}
              </Button>
            </Section>
            <Section
              title={t('memory.auto')}
              help={t('memory.autoHelp')}
              empty={search ? t('memory.noMatch') : t('memory.autoEmpty')}
              entries={entries.filter(({ kind }) => kind === 'auto').filter(isFound)}
            >
              <TextInput
                type="search"
                leftSection={<Search />}
                aria-label={t('memory.search')}
                placeholder={t('memory.search')}
                value={search}
                onChange={setSearch}
              />
            </Section>
          </Stack>
        ) : (
          <Pending error={error} />
        )}
      </Container>
      {isAdding && <MemoryDialog onClose={dialog.close} />}
    </Page>
  );
}

interface SectionProps {
  title: string;
  help: string;
  empty: string;
  entries: MemoryView[];
  children: ReactNode;
}

function Section({ title, help, empty, entries, children }: SectionProps): ReactNode {
  return (
    <Stack component="section" aria-label={title} gap="sm">
      <Group justify="space-between" align="start">
        <div style={{ flex: '1 1 260px' }}>
          <Title order={2} size="h5">
            {title}
          </Title>
          <Text size="sm" c="dimmed">
            {help}
          </Text>
        </div>
        {children}
      </Group>
      {entries.length === 0 && (
        <Text size="sm" c="dimmed" ta="center" py="lg">
          {empty}
        </Text>
      )}
      {entries.map((entry) => (
        <MemoryCard key={entry.id} entry={entry} />
      ))}
    </Stack>
  );
}
