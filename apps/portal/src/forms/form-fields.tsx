import { Fieldset, Stack } from '@mantine/core';
import { type ReactNode, useEffect, useRef } from 'react';
import { currentLanguage } from '../i18n/index.js';
import { firstDraft } from './drafts.js';
import { FieldInput } from './field-input.js';
import type { FormValues } from './use-form-values.js';

interface Props {
  values: FormValues;
  disabled?: boolean;
}

export function FormFields({ values, disabled }: Props): ReactNode {
  const { fields, drafts, problems, refusals, change } = values;
  const root = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    root.current?.querySelector<HTMLElement>('[data-wrong] :is(input, select, textarea)')?.focus();
  }, [refusals]);

  if (fields.length === 0) return null;
  return (
    <Fieldset ref={root} variant="unstyled" m={0} disabled={disabled}>
      <Stack>
        {fields.map((field) => (
          <div key={field.name} data-wrong={problems.has(field.name) || undefined}>
            <FieldInput
              field={field}
              draft={drafts.get(field.name) ?? firstDraft(field)}
              error={problems.get(field.name)?.[currentLanguage()]}
              onChange={(draft) => change(field.name, draft)}
            />
          </div>
        ))}
      </Stack>
    </Fieldset>
  );
}
