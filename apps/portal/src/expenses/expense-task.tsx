import type { ExpenseResult } from '@app/ekuaibao/expenses.contract.js';
import { Button, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useLocation, useParams } from 'react-router';
import { LiveSteps } from '../transcript/live-steps.js';
import type { TaskEnd } from '../transcript/use-activities.js';
import type { TaskFormProps } from '../forms/task-form.js';
import transcript from '../transcript/transcript.module.css';
import { useTaskEnd } from '../transcript/use-task-end.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { ConfirmationCard } from './confirmation-card.js';
import { MadeDocument } from './document-view.js';
import { NothingMade } from './finish-in-ekuaibao.js';
import { QuestionForm } from './question-form.js';
import { useSentence } from './use-sentence.js';

/** From the sentence to the document. The task is in the address, so a reload comes back to the same step. */
export function ExpenseTask(): ReactNode {
  const { taskId = '' } = useParams();
  const state: unknown = useLocation().state;
  const sentence = typeof state === 'string' ? state : undefined;
  const { error, end, onEnd } = useTaskEnd(taskId);

  if (error && !end) return <ErrorAlert error={error} />;
  return (
    <Stack aria-live="polite">
      {sentence && (
        <div className={transcript.question}>
          <div className={transcript.bubble}>{sentence}</div>
        </div>
      )}
      {end ? (
        <Ending end={end} sentence={sentence} />
      ) : (
        <LiveSteps key={taskId} taskId={taskId} FormView={ExpenseForm} onEnd={onEnd} />
      )}
    </Stack>
  );
}

function ExpenseForm(props: TaskFormProps): ReactNode {
  return props.form.kind === 'confirm' ? <ConfirmationCard {...props} /> : <QuestionForm {...props} />;
}

function Ending({ end, sentence }: { end: TaskEnd; sentence: string | undefined }): ReactNode {
  const { t } = useTranslation();
  const [, setSentence] = useSentence();
  const { document, message } = end as Partial<ExpenseResult>;

  if (document) return <MadeDocument made={document} message={message} />;
  if (end.type === 'error' && end.code === 'EKUAIBAO_OUTCOME_UNKNOWN') {
    // The way back to the sentence would invite a second document.
    return (
      <>
        <ErrorAlert error={{ message: end.text }} />
        <Button component={Link} to="/expenses/documents" variant="default" me="auto">
          {t('expenses.sections.documents')}
        </Button>
      </>
    );
  }
  return (
    <>
      {end.type === 'error' && end.code !== 'CANCELLED' ? (
        <ErrorAlert error={{ message: end.text }} />
      ) : (
        <NothingMade message={message ?? t('forms.task.cancelled')} />
      )}
      <Button
        component={Link}
        to="/expenses"
        variant="default"
        me="auto"
        onClick={() => sentence && setSentence(sentence)}
      >
        {t(sentence ? 'expenses.new.rewrite' : 'expenses.new.another')}
      </Button>
    </>
  );
}
