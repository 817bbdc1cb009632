import type { SessionView } from '@app/conversations/conversations.contract.js';
import { Button, Container, Highlight, Text, TextInput } from '@mantine/core';
import { useDebouncedValue, useInputState } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation, useSearchParams } from 'react-router';
import { sessionsQuery } from '../api/queries.js';
import { request } from '../api/request.js';
import { ASSISTANTS } from '../shell/assistants.js';
import { Page } from '../shell/page.js';
import { Pending } from '../ui/pending.js';
import { SessionList } from './session-list.js';

const PAGE_SIZE = 50;

export function HistoryPage(): ReactNode {
  const { t } = useTranslation();
  return (
    <Page title={t('history.title')}>
      <Container w="100%" size={800} py="md">
        <SessionSearch key={useLocation().key} />
      </Container>
    </Page>
  );
}

function SessionSearch(): ReactNode {
  const { t } = useTranslation();
  const [address] = useSearchParams();
  const [typed, setTyped] = useInputState(address.get('q') ?? '');
  const [query] = useDebouncedValue(typed.trim(), 200);
  const search = query && `?${new URLSearchParams({ q: query })}`;
  const { data: sessions, error } = useQuery({
    queryKey: [...sessionsQuery.queryKey, search],
    queryFn: () => request<SessionView[]>('GET', `/sessions${search}`),
    placeholderData: keepPreviousData,
  });
  // So that Back returns to the same search. The router is not told, since to it that would be a new visit.
  useEffect(() => {
    if (location.pathname === '/history') history.replaceState(history.state, '', `/history${search}`);
  }, [search]);

  return (
    <>
      <TextInput
        type="search"
        size="md"
        autoFocus
        maxLength={200}
        leftSection={<Search />}
        aria-label={t('history.search')}
        placeholder={t('history.placeholder')}
        value={typed}
        onChange={setTyped}
      />
      {sessions ? <Found sessions={sessions} query={query} /> : <Pending error={error} />}
    </>
  );
}

function Found({ sessions, query }: { sessions: SessionView[]; query: string }): ReactNode {
  const { t, i18n } = useTranslation();
  const [shown, setShown] = useState(PAGE_SIZE);
  const words = query.split(/\s+/);
  const whenNone = query ? t('history.noMatch') : t('history.empty');

  const describe = ({ title, excerpt, assistant, updated_at }: SessionView): ReactNode => (
    <div style={{ minWidth: 0 }}>
      <Highlight highlight={words} fw={500} size="sm" truncate>
        {title}
      </Highlight>
      {excerpt && (
        <Highlight highlight={words} size="sm" lineClamp={2}>
          {excerpt}
        </Highlight>
      )}
      <Text size="xs" c="dimmed">
        {t(ASSISTANTS[assistant].name)} ·{' '}
        {new Date(updated_at).toLocaleTimeString(i18n.language, { timeStyle: 'short' })}
      </Text>
    </div>
  );

  return (
    <>
      <Text role="status" size="sm" c="dimmed" px={10} pt="sm">
        {sessions.length > 0 ? t('history.count', { count: sessions.length }) : whenNone}
      </Text>
      <SessionList sessions={sessions.slice(0, shown)} describe={describe} />
      {sessions.length > shown && (
        <Button variant="default" mt="md" fullWidth onClick={() => setShown(shown + PAGE_SIZE)}>
          {t('history.more')}
        </Button>
      )}
    </>
  );
}
