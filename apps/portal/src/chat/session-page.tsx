import type { AnswerMetadata, QuestionMetadata } from '@app/analyst/analyst.contract.js';
import type { MessageView } from '@app/conversations/conversations.contract.js';
import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Navigate, useParams } from 'react-router';
import { Page } from '../shell/page.js';
import { useSheet } from '../sheet/use-sheet.js';
import { WithSheet } from '../sheet/with-sheet.js';
import { Answer } from '../transcript/answer.js';
import { AskAgain } from '../transcript/ask-again.js';
import { ExchangeView } from '../transcript/exchange-view.js';
import { LiveSteps } from '../transcript/live-steps.js';
import { Pending } from '../ui/pending.js';
import { ChatLayout } from './chat-layout.js';
import { FileComposer } from './file-composer.js';
import { FileSuggestions } from './file-suggestions.js';
import { sessionPath } from './session-path.js';
import { useConversation } from './use-conversation.js';
import { useFileChoice } from './use-file-choice.js';
import { useStart } from './use-start.js';

export function SessionPage(): ReactNode {
  const { sessionId = '' } = useParams();
  return <OngoingChat key={sessionId} sessionId={sessionId} />;
}

function OngoingChat({ sessionId }: { sessionId: string }): ReactNode {
  const { session, exchanges, error, runningTask, onAsking, leaveForm } = useConversation(sessionId);
  const files = useFileChoice(sessionId, session?.file_ids ?? []);
  const sheet = useSheet(files.chosen);
  const internalOnly = session?.internal_only || files.chosen.some((file) => file.internal_only);
  const { ask, runTool } = useStart(internalOnly, files.forget, Number(sessionId));
  if (session?.assistant === 'bip') return <Navigate to={sessionPath(session)} replace />;

  function askAgain({ content, metadata }: MessageView): ReactNode {
    const { file_ids: ids, in_words: asked } = metadata as QuestionMetadata;
    const same = ids.map((id) => ({ id }));
    return asked && <AskAgain ask={() => ask(content, same, asked.active_table)} />;
  }

  const composer = (
    <FileComposer
      files={files}
      sheet={sheet}
      runningTask={runningTask}
      onSend={(message) =>
        leaveForm().then(async () => ask(message, files.chosen, await sheet.activeTable()))
      }
      onRunTool={(call) => leaveForm().then(() => runTool(call, files.chosen))}
    />
  );
  return (
    <Page title={session?.title || 'Atrium'} internalOnly={internalOnly}>
      {session && !files.isPending ? (
        <WithSheet sheet={sheet}>
          <ChatLayout composer={composer}>
            {exchanges.map(({ question, answer }, index) => (
              <ExchangeView
                key={question.id}
                question={question.content}
                fileIds={(question.metadata as QuestionMetadata).file_ids}
                isLatest={index === exchanges.length - 1}
                isRunning={!answer}
              >
                {answer ? (
                  <Stack gap="lg">
                    <Answer message={answer} action={index === exchanges.length - 1 && askAgain(question)} />
                    {index === exchanges.length - 1 && isBeyondRules(answer) && (
                      <FileSuggestions
                        sheet={sheet}
                        onAsk={(text, table) => ask(text, files.chosen, table)}
                      />
                    )}
                  </Stack>
                ) : (
                  <LiveSteps taskId={question.task_id} onAsking={onAsking} />
                )}
              </ExchangeView>
            ))}
          </ChatLayout>
        </WithSheet>
      ) : (
        <Pending error={error} />
      )}
    </Page>
  );
}

function isBeyondRules(answer: MessageView): boolean {
  const metadata = answer.metadata as AnswerMetadata;
  return !('error' in metadata) && metadata.mode === 'rules' && !metadata.answered;
}
