import type { FormField } from '@app/core/form.contract.js';
import { Badge, Button, Group, Paper, Stack, Text, Textarea } from '@mantine/core';
import { type MouseEvent, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { valueOf } from '../forms/drafts.js';
import { useFormReply } from '../forms/use-form-reply.js';
import { useFormValues } from '../forms/use-form-values.js';
import type { TaskFormProps } from '../forms/task-form.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { submitOnEnter } from '../ui/submit-on-enter.js';
import { useKeptText } from '../ui/use-kept-text.js';
import { CardValues } from './card-values.js';
import { FormMessage } from './form-message.js';

/** While anything is changed, the buttons that write are not offered: what is sent is always a card as it was shown. */
export function ConfirmationCard({ taskId, form }: TaskFormProps): ReactNode {
  const { t } = useTranslation();
  const values = useFormValues(
    form.fields.filter(({ name }) => name !== 'correction' && name !== 'submit'),
    form.id,
  );
  const [correction, setCorrection] = useKeptText(`correction.${form.id}`);
  const [opened, setOpened] = useState(() => [...values.drafts.keys()]);
  const { send, sent, error } = useFormReply(taskId, form);

  const isChanged = (field: FormField): boolean => {
    const value = valueOf(field, values.drafts.get(field.name));
    return value !== undefined && JSON.stringify(value) !== JSON.stringify(field.default);
  };
  const hasChanges = correction.trim() !== '' || values.fields.some(isChanged);

  function update(): void {
    const checked = values.check();
    if (checked)
      send({ action: 'accept', values: { ...checked, correction: correction.trim() || undefined } });
  }

  function undo(): void {
    for (const name of opened) values.change(name, undefined);
    setOpened([]);
    setCorrection('');
  }

  function write(event: MouseEvent, submit: boolean): void {
    // The second click of a double click on "Update" can land on the card that takes its place.
    if (event.detail <= 1) send({ action: 'accept', values: { submit } });
  }

  return (
    <Paper
      component="form"
      withBorder
      shadow="xs"
      p="md"
      aria-label={t('expenses.card.title')}
      onSubmit={(event) => {
        event.preventDefault();
        if (hasChanges) update();
      }}
    >
      <Stack inert={Boolean(sent)} opacity={sent ? 0.6 : 1}>
        <Badge variant="light" color="gray" tt="none" fw={500} size="lg" mb={-6}>
          {t('expenses.card.unwritten')}
        </Badge>
        <FormMessage form={form} />
        <CardValues values={values} opened={opened} onOpen={(name) => setOpened([...opened, name])} />
        <Textarea
          autosize
          label={t('expenses.card.correction')}
          placeholder={t('expenses.card.correctionExample')}
          value={correction}
          onChange={({ target }) => setCorrection(target.value)}
          onKeyDown={submitOnEnter}
        />
        <ErrorAlert error={error} />
        <Group gap="xs" key={String(hasChanges)}>
          {hasChanges ? (
            <>
              <Button type="submit">{t('expenses.card.update')}</Button>
              <Button variant="default" onClick={undo}>
                {t('expenses.card.undo')}
              </Button>
            </>
          ) : (
            <>
              <Button onClick={(event) => write(event, true)}>{t('expenses.card.submit')}</Button>
              <Button variant="default" onClick={(event) => write(event, false)}>
                {t('expenses.card.saveDraft')}
              </Button>
            </>
          )}
          <Button variant="subtle" color="gray" ms="auto" px="xs" onClick={() => send({ action: 'decline' })}>
            {t('expenses.card.giveUp')}
          </Button>
        </Group>
        <Text size="xs" c="dimmed" mt={-6}>
          {t(hasChanges ? 'expenses.card.changed' : 'expenses.card.unchanged')}
        </Text>
      </Stack>
    </Paper>
  );
}
