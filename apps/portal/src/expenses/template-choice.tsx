import { Button, Group, NativeSelect, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert } from '../ui/error-alert.js';
import { templatesQuery } from './expense-queries.js';
import { FieldsDialog, StaleNotice } from './fields-dialog.js';

interface Props {
  template: string | undefined;
  onChange: (template: string | undefined) => void;
}

export function TemplateChoice({ template, onChange }: Props): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery(templatesQuery);
  const [isShowingFields, fieldsDialog] = useDisclosure();
  if (!data) return <ErrorAlert error={error} />;

  const choices = data.templates.map(({ id, name }) => ({ value: id, label: name }));
  const shown = template ?? choices[0]?.value;
  if (!shown) return <ErrorAlert error={{ message: t('expenses.templates.none') }} />;

  return (
    <>
      <Group gap="xs" px={6}>
        <Text size="sm" c="dimmed" aria-hidden>
          {t('expenses.templates.template')}
        </Text>
        <NativeSelect
          aria-label={t('expenses.templates.template')}
          data={[{ value: '', label: t('expenses.templates.automatic') }, ...choices]}
          value={template ?? ''}
          onChange={({ target }) => onChange(target.value || undefined)}
        />
        <Button variant="subtle" size="compact-sm" onClick={fieldsDialog.open}>
          {t('expenses.templates.seeFields')}
        </Button>
      </Group>
      {data.templates.some(({ stale }) => stale) && <StaleNotice />}
      {isShowingFields && <FieldsDialog choices={choices} first={shown} onClose={fieldsDialog.close} />}
    </>
  );
}
