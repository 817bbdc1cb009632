import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { FormFields } from '../forms/form-fields.js';
import { useFormReply } from '../forms/use-form-reply.js';
import { useFormValues } from '../forms/use-form-values.js';
import type { TaskFormProps } from '../transcript/task-form.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { FinishLink } from './finish-in-ekuaibao.js';

/** What is missing or in doubt, or else who should approve. */
export function QuestionForm({ taskId, form }: TaskFormProps): ReactNode {
  const { t } = useTranslation();
  const values = useFormValues(form.fields);
  const { send, sent, error } = useFormReply(taskId, form);

  function answer(): void {
    const checked = values.check();
    if (checked) send({ action: 'accept', values: checked });
  }

  return (
    <Paper
      component="form"
      withBorder
      p="md"
      aria-label={form.message}
      onSubmit={(event) => {
        event.preventDefault();
        answer();
      }}
    >
      <Stack>
        <Text style={{ whiteSpace: 'pre-wrap' }}>{form.message}</Text>
        {form.url && <FinishLink url={form.url} />}
        <FormFields values={values} disabled={Boolean(sent)} />
        <ErrorAlert error={error} />
        <Group gap="xs" justify="space-between">
          <Button type="submit" disabled={Boolean(sent)}>
            {t('forms.question.accept')}
          </Button>
          <Button
            variant="subtle"
            color="gray"
            disabled={Boolean(sent)}
            onClick={() => send({ action: 'decline' })}
          >
            {t('expenses.card.giveUp')}
          </Button>
        </Group>
      </Stack>
    </Paper>
  );
}
