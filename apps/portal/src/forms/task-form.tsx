import type { Form, FormField, FormInput } from '@app/core/form.contract.js';
import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { FormFields } from './form-fields.js';
import { FormLink } from './form-link.js';
import { useFormReply } from './use-form-reply.js';
import { type FormValues, useFormValues } from './use-form-values.js';
import { ErrorAlert } from '../ui/error-alert.js';

export interface TaskFormProps {
  taskId: string;
  form: Form;
}

const ACTIONS = ['accept', 'decline', 'cancel'] as const;

/** For an assistant that has words of its own for its forms. */
interface Wording {
  label?: string;
  message?: ReactNode;
  /** An action with no text here has no button. */
  buttons?: Partial<Record<FormInput['action'], string>>;
  /** A field that is not asked is neither shown nor sent. */
  isAsked?: (field: FormField, values: FormValues) => boolean;
}

/** What a task wants to know before it goes on. The task's events bring whatever follows. */
export function TaskForm({
  taskId,
  form,
  label,
  message,
  buttons,
  isAsked,
}: TaskFormProps & Wording): ReactNode {
  const { t } = useTranslation();
  // Another server might ask for a secret after all.
  const values = useFormValues(form.fields, form.server_name === undefined ? form.id : undefined);
  const { send, sent, error } = useFormReply(taskId, form);
  const fields = form.fields.filter((field) => isAsked?.(field, values) ?? true);

  // Only another server tells a refusal from a cancellation.
  const isOffered = (action: FormInput['action']): boolean =>
    buttons
      ? Boolean(buttons[action])
      : action !== 'decline' || form.server_name !== undefined || form.kind === 'confirm';

  function accept(): void {
    const checked = values.check();
    if (!checked) return;
    send({ action: 'accept', values: Object.fromEntries(fields.map(({ name }) => [name, checked[name]])) });
  }

  return (
    <Paper
      component="form"
      withBorder
      p="md"
      aria-label={label ?? form.message}
      style={{ overflowWrap: 'anywhere' }}
      onSubmit={(event) => {
        event.preventDefault();
        accept();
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
        {message ?? <Text style={{ whiteSpace: 'pre-wrap' }}>{form.message}</Text>}
        {form.url && <FormLink url={form.url} />}
        <FormFields values={{ ...values, fields }} disabled={sent !== undefined} />
        <ErrorAlert error={error} />
        <Group gap="xs">
          {ACTIONS.filter(isOffered).map((action) => (
            <Button
              key={action}
              {...(action === 'accept'
                ? { type: 'submit' }
                : { variant: 'default', onClick: () => send({ action }) })}
              loading={sent?.action === action}
              disabled={sent !== undefined && sent.action !== action}
            >
              {buttons?.[action] ?? t(`forms.${form.kind}.${action}`)}
            </Button>
          ))}
        </Group>
      </Stack>
    </Paper>
  );
}
