import { Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation, useParams, useSearchParams } from 'react-router';
import { messagesQuery, sessionsQuery } from '../api/queries.js';
import { Page } from '../shell/page.js';
import { Pending } from '../ui/pending.js';
import { cancelTask } from './cancel-task.js';
import classes from './chat.module.css';
import { Composer } from './composer.js';
import { runningTaskOf } from './exchanges.js';
import { SampleOffer } from './sample-offer.js';
import { useFileChoice } from './use-file-choice.js';
import { useStart } from './use-start.js';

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
  const { ask, runTool } = useStart(internalOnly);

  return (
    <Page title={t('chat.new')} internalOnly={internalOnly}>
      <Stack className={classes.column} gap="xl" pt="14vh">
        <Stack gap="xs" ta="center">
          <Title order={2}>{t('chat.welcome')}</Title>
          <Text c="dimmed">{t('chat.promise')}</Text>
        </Stack>
        <Composer
          files={files}
          onSend={(message) => ask(message, files.chosen)}
          onRunTool={(call) => runTool(call, files.chosen)}
        />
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
  const { ask, runTool } = useStart(internalOnly, Number(sessionId));
  const [isAsking, setAsking] = useState(false);
  const runningTask = runningTaskOf(messages);

  /** A new question takes the place of one whose form is still open. */
  async function leaveForm(): Promise<void> {
    if (runningTask) await cancelTask(runningTask);
  }

  return (
    <Page title={session?.title || 'Atrium'} internalOnly={internalOnly}>
      {messages && session && !files.isPending ? (
        <>
          <div className={classes.scroller}>
            <div className={classes.column}>
              <Suspense fallback={<Pending />}>
                <Transcript messages={messages} onAsking={setAsking} />
              </Suspense>
            </div>
          </div>
          <div className={classes.column}>
            <Composer
              files={files}
              runningTask={isAsking ? undefined : runningTask}
              // With no files named, the server refuses and says that one was deleted.
              onSend={(message) => leaveForm().then(() => ask(message, files.hasDeleted ? [] : files.chosen))}
              onRunTool={(call) => leaveForm().then(() => runTool(call, files.chosen))}
            />
          </div>
        </>
      ) : (
        <Pending error={error ?? sessions.error} />
      )}
    </Page>
  );
}
