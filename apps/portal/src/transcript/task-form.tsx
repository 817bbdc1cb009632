import type { Form, FormInput } from '@app/core/form.contract.js';
import { Button, Group, Paper, Radio, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../api/request.js';
import { ErrorAlert } from '../ui/error-alert.js';

/** What a task wants to know before it goes on. The task's events bring whatever follows. */
export function TaskForm({ taskId, form }: { taskId: string; form: Form }): ReactNode {
  const { t } = useTranslation();
  const [values, setValues] = useState(
    Object.fromEntries(form.fields.map((field) => [field.name, field.default])),
  );
  const reply = useMutation({
    mutationFn: (action: FormInput['action']) =>
      request('POST', `/task/${taskId}/input`, { form_id: form.id, action, values }),
  });
  const isSent = reply.isPending || reply.isSuccess;

  return (
    <Paper
      component="form"
      withBorder
      p="md"
      aria-label={form.message}
      onSubmit={(event) => {
        event.preventDefault();
        reply.mutate('accept');
      }}
    >
      <Stack>
        <Text>{form.message}</Text>
        {form.fields.map(({ name, title, description, options = [] }) => (
          <Radio.Group
            key={name}
            label={title}
            description={description}
            value={String(values[name] ?? '')}
            onChange={(value) => setValues({ ...values, [name]: String(value) })}
          >
            <Stack gap="xs" mt="xs">
              {options.map(({ value, label }) => (
                <Radio key={value} value={value} label={label} disabled={isSent} />
              ))}
            </Stack>
          </Radio.Group>
        ))}
        <ErrorAlert error={reply.error} />
        <Group gap="xs">
          <Button
            type="submit"
            loading={isSent}
            disabled={form.fields.some(({ name, required }) => required && values[name] === undefined)}
          >
            {t('form.accept')}
          </Button>
          <Button variant="default" disabled={isSent} onClick={() => reply.mutate('decline')}>
            {t('form.decline')}
          </Button>
        </Group>
      </Stack>
    </Paper>
  );
}
