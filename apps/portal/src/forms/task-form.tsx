import type { Form } from '@app/core/form.contract.js';
import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { FormFields } from '../forms/form-fields.js';
import { FormLink } from '../forms/form-link.js';
import { useFormReply } from '../forms/use-form-reply.js';
import { useFormValues } from '../forms/use-form-values.js';
import { ErrorAlert } from '../ui/error-alert.js';

export interface TaskFormProps {
  taskId: string;
  form: Form;
}

/** What a task wants to know before it goes on. The task's events bring whatever follows. */
export function TaskForm({ taskId, form }: TaskFormProps): ReactNode {
  const { t } = useTranslation();
  const values = useFormValues(form.fields);
  const { send, sent, error } = useFormReply(taskId, form);

  return (
    <Paper
      component="form"
      withBorder
      p="md"
      aria-label={form.message}
      style={{ overflowWrap: 'anywhere' }}
      onSubmit={(event) => {
        event.preventDefault();
        const checked = values.check();
        if (checked) send({ action: 'accept', values: checked });
      }}
    >
      <Stack>
        {form.server_name !== undefined && (
          <div>
            <Text fw={600}>{t('forms.askedBy', { server: form.server_name })}</Text>
            {form.fields.length > 0 && (
              <Text size="xs" c="dimmed">
                {t('forms.noSecrets')}
              </Text>
            )}
          </div>
        )}
        <Text style={{ whiteSpace: 'pre-wrap' }}>{form.message}</Text>
        {form.url && <FormLink url={form.url} />}
        <FormFields values={values} disabled={sent !== undefined} />
        <ErrorAlert error={error} />
        <Group gap="xs">
          {(['accept', 'decline', 'cancel'] as const).map((action) => (
            <Button
              key={action}
              {...(action === 'accept'
                ? { type: 'submit' }
                : { variant: 'default', onClick: () => send({ action }) })}
              loading={sent?.action === action}
              disabled={sent !== undefined && sent.action !== action}
            >
              {t(`forms.${form.kind}.${action}`)}
            </Button>
          ))}
        </Group>
      </Stack>
    </Paper>
  );
}
