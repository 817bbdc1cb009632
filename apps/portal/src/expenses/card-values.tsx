import type { FormField } from '@app/core/form.contract.js';
import { ActionIcon, Button, Group, Text } from '@mantine/core';
import { Pencil, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { firstDraft } from '../forms/drafts.js';
import { FieldInput } from '../forms/field-input.js';
import type { FormValues } from '../forms/use-form-values.js';
import { currentLanguage } from '../i18n/index.js';
import classes from './expenses.module.css';
import { Sheet, SheetRow } from './sheet.js';

interface Props {
  values: FormValues;
  /** The names of the fields that are being corrected. */
  opened: string[];
  onOpen: (name: string) => void;
}

const isBlank = ({ default: value }: FormField): boolean => String(value ?? '') === '';

export function CardValues({ values, opened, onOpen }: Props): ReactNode {
  const { t } = useTranslation();
  const blanks = values.fields.filter(isBlank);
  const [showsBlanks, setShowsBlanks] = useState(blanks.some(({ name }) => opened.includes(name)));
  const shown = values.fields.filter((field) => !isBlank(field)).concat(showsBlanks ? blanks : []);

  return (
    <div>
      <Sheet>
        {shown.map((field) => (
          <SheetRow key={field.name} label={field.title}>
            {opened.includes(field.name) ? (
              <Editor field={field} values={values} />
            ) : (
              <Value field={field} onEdit={() => onOpen(field.name)} />
            )}
          </SheetRow>
        ))}
      </Sheet>
      {!showsBlanks && blanks.length > 0 && (
        <Button
          variant="subtle"
          size="compact-sm"
          mt="xs"
          leftSection={<Plus />}
          onClick={() => setShowsBlanks(true)}
        >
          {t('expenses.card.blanks', { count: blanks.length })}
        </Button>
      )}
    </div>
  );
}

function Value({ field, onEdit }: { field: FormField; onEdit: () => void }): ReactNode {
  const { t } = useTranslation();
  const parts = [field.default ?? []].flat().map((value) => {
    if (typeof value === 'boolean') return t(value ? 'forms.yes' : 'forms.no');
    return field.options?.find((option) => option.value === value)?.label ?? value;
  });

  return (
    <Group justify="space-between" align="start" wrap="nowrap" gap="xs">
      <div className={classes.value}>
        <Text fw={500} style={{ whiteSpace: 'pre-wrap' }}>
          {parts.join('\n') || '—'}
        </Text>
        <Text size="xs" c="dimmed">
          {field.description}
        </Text>
      </div>
      <ActionIcon
        variant="subtle"
        color="gray"
        aria-label={t('expenses.card.change', { label: field.title })}
        onClick={onEdit}
      >
        <Pencil />
      </ActionIcon>
    </Group>
  );
}

function Editor({ field, values }: { field: FormField; values: FormValues }): ReactNode {
  return (
    <div className={classes.editor} ref={focusControl}>
      <FieldInput
        field={isBlank(field) ? field : { ...field, description: undefined }}
        draft={values.drafts.get(field.name) ?? firstDraft(field)}
        error={values.problems.get(field.name)?.[currentLanguage()]}
        onChange={(draft) => values.change(field.name, draft)}
      />
    </div>
  );
}

function focusControl(editor: HTMLElement | null): void {
  const control =
    editor?.querySelector<HTMLInputElement>(':checked') ??
    editor?.querySelector<HTMLInputElement>('input, textarea');
  control?.focus();
  control?.select();
}
