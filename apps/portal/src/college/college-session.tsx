import type { MessageView } from '@app/conversations/conversations.contract.js';
import type { ErrorReply } from '@app/core/core.contract.js';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router';
import { ChatLayout } from '../chat/chat-layout.js';
import { sessionPath } from '../chat/session-path.js';
import { useConversation } from '../chat/use-conversation.js';
import { Page } from '../shell/page.js';
import { AskAgain } from '../transcript/ask-again.js';
import { ExchangeView } from '../transcript/exchange-view.js';
import { Failure } from '../transcript/failure.js';
import { LiveSteps } from '../transcript/live-steps.js';
import { Pending } from '../ui/pending.js';
import { type AnswerDetails, CollegeAnswer } from './college-answer.js';
import { CollegeComposer } from './college-composer.js';
import { LOGIN_NEEDED } from './connection-query.js';
import { HeldQuestion } from './held-question.js';
import { Reconnect } from './reconnect.js';
import { useAsk } from './use-ask.js';

export function CollegeSession({ sessionId }: { sessionId: string }): ReactNode {
  const { t } = useTranslation();
  const { session, exchanges, error, runningTask, onAsking, leaveForm } = useConversation(sessionId);
  const asking = useAsk(Number(sessionId));
  if (session && session.assistant !== 'bip') return <Navigate to={sessionPath(session)} replace />;

  const ask = (question: string): Promise<void> => leaveForm().then(() => asking.ask(question));
  const latest = asking.held ? undefined : exchanges.at(-1)?.question;
  return (
    <Page title={session?.title || t('college.title')} assistant="bip" internalOnly={session?.internal_only}>
      {session ? (
        <ChatLayout composer={<CollegeComposer runningTask={runningTask} onSend={ask} />}>
          {exchanges.map(({ question, answer }) => (
            <ExchangeView
              key={question.id}
              question={question.content}
              isLatest={question === latest}
              isRunning={!answer}
            >
              {answer ? (
                <Outcome
                  answer={answer}
                  askAgain={question === latest ? () => ask(question.content) : undefined}
                />
              ) : (
                <LiveSteps taskId={question.task_id} onAsking={onAsking} />
              )}
            </ExchangeView>
          ))}
          {asking.held && <HeldQuestion {...asking} />}
        </ChatLayout>
      ) : (
        <Pending error={error} />
      )}
    </Page>
  );
}

interface OutcomeProps {
  answer: MessageView;
  /** Only the latest question has it: an earlier follow-up would be asked in another context. */
  askAgain?: () => Promise<void>;
}

function Outcome({ answer, askAgain }: OutcomeProps): ReactNode {
  const details = answer.metadata as AnswerDetails | ErrorReply;
  const hasFailed = 'error' in details;

  if (hasFailed && details.error.code === LOGIN_NEEDED && askAgain) return <Reconnect askAgain={askAgain} />;
  const action = askAgain && <AskAgain ask={askAgain} />;
  if (hasFailed) return <Failure error={details.error} action={action} />;
  return <CollegeAnswer taskId={answer.task_id} text={answer.content} details={details} action={action} />;
}
