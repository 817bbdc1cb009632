import type { Question } from '@app/analyst/analyst.contract.js';
import type { FileView } from '@app/files/files.contract.js';
import type { StartedTask } from '@app/tasks/tasks.contract.js';
import { Stack, Text, Title } from '@mantine/core';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { lazy, type ReactNode, Suspense } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation, useNavigate, useParams, useSearchParams } from 'react-router';
import { messagesQuery, providersQuery, sessionsQuery } from '../api/queries.js';
import { request } from '../api/request.js';
import { useDestination } from '../destination/use-destination.js';
import { Page } from '../shell/page.js';
import { Pending } from '../ui/pending.js';
import classes from './chat.module.css';
import { Composer } from './composer.js';
import { runningTaskOf } from './exchanges.js';
import { SampleOffer } from './sample-offer.js';
import { useFileChoice } from './use-file-choice.js';

// The first screen can do without the Markdown renderer.
const Transcript = lazy(async () => ({ default: (await import('../transcript/transcript.js')).Transcript }));

export function ChatPage(): ReactNode {
  const { sessionId } = useParams();
  const { key } = useLocation();
  return sessionId ? <OngoingChat key={sessionId} sessionId={sessionId} /> : <NewChat key={key} />;
}

function NewChat(): ReactNode {
  const { t } = useTranslation();
  const [search] = useSearchParams();
  const files = useFileChoice(search.getAll('file').map(Number));
  const internalOnly = files.chosen.some((file) => file.internal_only);
  const ask = useAsk(internalOnly);

  return (
    <Page title={t('chat.new')} internalOnly={internalOnly}>
      <Stack className={classes.column} gap="xl" pt="14vh">
        <Stack gap="xs" ta="center">
          <Title order={2}>{t('chat.welcome')}</Title>
          <Text c="dimmed">{t('chat.promise')}</Text>
        </Stack>
        <Composer files={files} onSend={(message) => ask(message, files.chosen)} />
        <SampleOffer files={files} onAsk={ask} />
      </Stack>
    </Page>
  );
}

function OngoingChat({ sessionId }: { sessionId: string }): ReactNode {
  const sessions = useQuery(sessionsQuery);
  const { data: messages, error } = useQuery({
    ...messagesQuery(sessionId),
    // The event stream says when the answer is there. This is for when the stream is refused or a proxy holds it up.
    refetchInterval: ({ state }) => (runningTaskOf(state.data) ? 5000 : false),
  });
  const session = sessions.data?.find(({ id }) => String(id) === sessionId);
  const files = useFileChoice(session?.file_ids ?? []);
  const internalOnly = session?.internal_only || files.chosen.some((file) => file.internal_only);
  const ask = useAsk(internalOnly, Number(sessionId));

  return (
    <Page title={session?.title || 'Atrium'} internalOnly={internalOnly}>
      {messages && session && !files.isPending ? (
        <>
          <div className={classes.scroller}>
            <div className={classes.column}>
              <Suspense fallback={<Pending />}>
                <Transcript messages={messages} />
              </Suspense>
            </div>
          </div>
          <div className={classes.column}>
            <Composer
              files={files}
              runningTask={runningTaskOf(messages)}
              // With no files named, the server refuses and says that one was deleted.
              onSend={(message) => ask(message, files.hasDeleted ? [] : files.chosen)}
            />
          </div>
        </>
      ) : (
        <Pending error={error ?? sessions.error} />
      )}
    </Page>
  );
}

/** Starts an analysis, and opens its session if that is new. */
function useAsk(
  internalOnly: boolean,
  sessionId?: number,
): (message: string, files: FileView[]) => Promise<void> {
  const queryClient = useQueryClient();
  const navigate = useNavigate();
  const shown = useDestination(internalOnly)?.provider;

  return async (message, files) => {
    const question: Question = {
      message,
      session_id: sessionId,
      file_ids: files.map(({ id }) => id),
      // If an admin has just switched models, the server refuses instead of using one that the user did not see.
      provider: shown === 'none' ? undefined : shown,
    };
    const task = await request<StartedTask>('POST', '/chat/stream', question).finally(() =>
      queryClient.invalidateQueries(providersQuery),
    );
    await queryClient.invalidateQueries(sessionsQuery);
    if (task.session_id !== sessionId) await navigate(`/sessions/${task.session_id}`);
  };
}
