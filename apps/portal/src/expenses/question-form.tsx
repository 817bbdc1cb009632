import type { FormField } from '@app/core/form.contract.js';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { TaskForm, type TaskFormProps } from '../forms/task-form.js';
import type { FormValues } from '../forms/use-form-values.js';
import { FormMessage } from './form-message.js';

/** Any form but the card: what is missing or in doubt, who should approve, or whether to try again. */
export function QuestionForm({ taskId, form }: TaskFormProps): ReactNode {
  const { t } = useTranslation();
  const buttons = form.id.startsWith('expense-approvers')
    ? { accept: t('expenses.card.submit'), decline: t('expenses.card.notNow') }
    : { accept: t('forms.question.accept'), decline: t('expenses.card.giveUp') };
  return (
    <TaskForm
      taskId={taskId}
      form={form}
      label={t('expenses.questions')}
      message={<FormMessage form={form} />}
      buttons={buttons}
      isAsked={isAsked}
    />
  );
}

/** The box for an answer of one's own waits until "None of these" is chosen. */
function isAsked({ name }: FormField, { fields, drafts }: FormValues): boolean {
  const choice = fields.find((field) => `${field.name}.other` === name);
  return choice?.type !== 'string' || drafts.get(choice.name) === 'other';
}
