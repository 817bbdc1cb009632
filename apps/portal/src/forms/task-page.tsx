import type { TaskStatus } from '@app/tasks/tasks.contract.js';
import { Anchor, Container, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, Navigate, useParams } from 'react-router';
import { get, sessionsQuery } from '../api/queries.js';
import { sessionPath } from '../chat/session-path.js';
import { isExpenseForm, expenseTaskPath } from '../expenses/expense-tasks.js';
import { Page } from '../shell/page.js';
import { LiveSteps } from '../transcript/live-steps.js';
import type { TaskEnd } from '../transcript/use-activities.js';
import { TaskForm, type TaskFormProps } from './task-form.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { Pending } from '../ui/pending.js';

/** Where a link from an MCP client or from the list of forms leads. */
export function TaskPage(): ReactNode {
  const { t } = useTranslation();
  const { taskId = '' } = useParams();
  const { data: task, error } = useQuery(get<TaskStatus>('task', taskId, 'status'));
  const session = useQuery(sessionsQuery).data?.find(({ id }) => id === task?.session_id);
  if (session?.assistant === 'bip') return <Navigate to={sessionPath(session)} replace />;

  return (
    <Page title={session?.title || t('forms.task.title')} internalOnly={session?.internal_only}>
      <Container w="100%" size={800} py="md">
        {task ? (
          <Stack aria-live="polite">
            <Progress key={taskId} taskId={taskId} />
            {session && (
              <Anchor component={Link} to={sessionPath(session)} size="sm" me="auto">
                {t('forms.task.toSession')}
              </Anchor>
            )}
          </Stack>
        ) : (
          <Pending error={error} />
        )}
      </Container>
    </Page>
  );
}

function Progress({ taskId }: { taskId: string }): ReactNode {
  const { t } = useTranslation();
  const [end, setEnd] = useState<TaskEnd>();

  if (!end) return <LiveSteps taskId={taskId} FormView={AnyForm} onEnd={setEnd} />;
  if (end.type === 'done' && 'server' in end) return <Navigate to={`/servers?task=${taskId}`} replace />;
  if (end.type === 'done' && 'document' in end) return <Navigate to={expenseTaskPath(taskId)} replace />;
  if (end.type === 'done') return <Text>{t('forms.task.done')}</Text>;
  if (end.code === 'CANCELLED') return <Text>{t('forms.task.cancelled')}</Text>;
  return <ErrorAlert error={{ message: end.text }} />;
}

function AnyForm({ taskId, form }: TaskFormProps): ReactNode {
  if (isExpenseForm(form)) return <Navigate to={expenseTaskPath(taskId)} replace />;
  return <TaskForm taskId={taskId} form={form} />;
}
