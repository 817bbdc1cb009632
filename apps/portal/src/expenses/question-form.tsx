import { Button, Group, Paper, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { FormFields } from '../forms/form-fields.js';
import { useFormReply } from '../forms/use-form-reply.js';
import { useFormValues } from '../forms/use-form-values.js';
import type { TaskFormProps } from '../transcript/task-form.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { FormMessage } from './form-message.js';

/** Any form but the card: what is missing or in doubt, who should approve, or whether to try again. */
export function QuestionForm({ taskId, form }: TaskFormProps): ReactNode {
  const { t } = useTranslation();
  const values = useFormValues(form.fields);
  const { send, sent, error } = useFormReply(taskId, form);
  const submits = form.id.startsWith('expense-approvers');

  // The box for an answer of one's own waits until "None of these" is chosen.
  const fields = form.fields.filter(({ name }) => {
    const choice = form.fields.find((field) => `${field.name}.other` === name);
    return choice?.type !== 'string' || values.drafts.get(choice.name) === 'other';
  });

  function answer(): void {
    const checked = values.check();
    if (!checked) return;
    send({ action: 'accept', values: Object.fromEntries(fields.map(({ name }) => [name, checked[name]])) });
  }

  return (
    <Paper
      component="form"
      withBorder
      p="md"
      aria-label={t('expenses.questions')}
      onSubmit={(event) => {
        event.preventDefault();
        answer();
      }}
    >
      <Stack>
        <FormMessage form={form} />
        <FormFields values={{ ...values, fields }} disabled={Boolean(sent)} />
        <ErrorAlert error={error} />
        <Group gap="xs" justify="space-between">
          <Button type="submit" disabled={Boolean(sent)}>
            {t(submits ? 'expenses.card.submit' : 'forms.question.accept')}
          </Button>
          <Button
            variant="subtle"
            color="gray"
            disabled={Boolean(sent)}
            onClick={() => send({ action: 'decline' })}
          >
            {t(submits ? 'expenses.card.notNow' : 'expenses.card.giveUp')}
          </Button>
        </Group>
      </Stack>
    </Paper>
  );
}
