import type { Form, FormInput } from '@app/core/form.contract.js';
import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../api/request.js';
import { FormFields } from '../forms/form-fields.js';
import { FormLink } from '../forms/form-link.js';
import { openFormsQuery } from '../forms/open-forms-query.js';
import { useFormValues } from '../forms/use-form-values.js';
import { ErrorAlert } from '../ui/error-alert.js';

/** What a task wants to know before it goes on. The task's events bring whatever follows. */
export function TaskForm({ taskId, form }: { taskId: string; form: Form }): ReactNode {
  const { t } = useTranslation();
  const values = useFormValues(form.fields);
  const reply = useMutation({
    mutationFn: (input: Omit<FormInput, 'form_id'>) =>
      request('POST', `/task/${taskId}/input`, { form_id: form.id, ...input }),
  });
  const sent = reply.isPending || reply.isSuccess ? reply.variables.action : undefined;
  useRecount();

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
        if (checked) reply.mutate({ action: 'accept', values: checked });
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
        <ErrorAlert error={reply.error} />
        <Group gap="xs">
          {(['accept', 'decline', 'cancel'] as const).map((action) => (
            <Button
              key={action}
              {...(action === 'accept'
                ? { type: 'submit' }
                : { variant: 'default', onClick: () => reply.mutate({ action }) })}
              loading={sent === action}
              disabled={sent !== undefined && sent !== action}
            >
              {t(`forms.${form.kind}.${action}`)}
            </Button>
          ))}
        </Group>
      </Stack>
    </Paper>
  );
}

/** The count in the sidebar changes when a form appears and when it goes. */
function useRecount(): void {
  const queryClient = useQueryClient();
  useEffect(() => {
    const recount = (): void => void queryClient.invalidateQueries(openFormsQuery);
    recount();
    return recount;
  }, [queryClient]);
}
