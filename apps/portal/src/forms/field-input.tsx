import type { FormField } from '@app/core/form.contract.js';
import { defaultOf } from '@app/elicitation/values.contract.js';
import {
  Checkbox,
  type InputWrapperProps,
  MultiSelect,
  Radio,
  Select,
  Stack,
  Textarea,
  TextInput,
} from '@mantine/core';
import type { ComponentProps, KeyboardEvent, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isPlainEnter } from '../ui/is-plain-enter.js';
import { submitOnEnter } from '../ui/submit-on-enter.js';
import type { Draft } from './drafts.js';

/** More choices than this go into a list that can be searched. */
const MOST_SHOWN = 8;

// Text and not `email`, `url` or `number`, so that the browser leaves the checking to `checkValues`.
const TEXT_INPUTS: Record<string, Pick<ComponentProps<'input'>, 'type' | 'inputMode' | 'max' | 'step'>> = {
  email: { inputMode: 'email' },
  uri: { inputMode: 'url' },
  date: { type: 'date', max: '9999-12-31' },
  'date-time': { type: 'datetime-local', max: '9999-12-31T23:59', step: 'any' },
};

interface Props {
  field: FormField;
  draft: Draft | undefined;
  error: string | undefined;
  onChange: (draft: Draft | undefined) => void;
}

export function FieldInput(props: Props): ReactNode {
  const { type, options } = props.field;
  if (type === 'boolean') return <YesOrNo {...props} />;
  if (type === 'array') return <SeveralChoices {...props} />;
  return options ? <OneChoice {...props} /> : <Typed {...props} />;
}

function frameOf({
  field,
  error,
}: Props): Pick<InputWrapperProps, 'label' | 'description' | 'error' | 'withAsterisk' | 'onKeyDown'> {
  return {
    label: field.title,
    description: field.description,
    error,
    withAsterisk: field.required,
    onKeyDown: holdBackOtherEnter,
  };
}

/** Safari submits a form at the Enter that picks a word in an input method. */
function holdBackOtherEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter' && !isPlainEnter(event)) event.preventDefault();
}

function Typed(props: Props): ReactNode {
  const { field, draft = '', onChange } = props;
  const control = {
    ...frameOf(props),
    'aria-required': field.required,
    value: String(draft),
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  // An input would drop the line breaks of pasted text, such as CSV or SQL with a comment.
  if (field.type === 'string' && !field.format) {
    return <Textarea {...control} autosize maxRows={12} autoComplete="off" onKeyDown={submitOnEnter} />;
  }
  return <TextInput {...control} {...(field.format && TEXT_INPUTS[field.format])} autoComplete="off" />;
}

/** Without a default there are three states, and a checkbox would answer "no" for the user. */
function YesOrNo(props: Props): ReactNode {
  const { t } = useTranslation();
  const { field, draft, error, onChange } = props;
  if (field.default === undefined) {
    const options = [
      { value: 'true', label: t('forms.yes') },
      { value: 'false', label: t('forms.no') },
    ];
    return (
      <OneChoice
        field={{ ...field, options }}
        draft={draft?.toString()}
        error={error}
        onChange={(choice) => onChange(choice === undefined ? undefined : choice === 'true')}
      />
    );
  }
  return (
    <Checkbox
      label={field.title}
      description={field.description}
      checked={draft === true}
      onChange={({ target }) => onChange(target.checked)}
    />
  );
}

// The control holds a choice's place in the list, so that "no answer" cannot be mistaken for a value.
function OneChoice(props: Props): ReactNode {
  const { t } = useTranslation();
  const { field, draft, onChange } = props;
  const { options = [] } = field;
  const canBeLeftOut = !field.required && defaultOf(field) === undefined;
  const choices = canBeLeftOut ? [...options, { value: undefined, label: t('forms.noAnswer') }] : options;
  const data = choices.map(({ label }, place) => ({ value: String(place), label }));
  const control = {
    ...frameOf(props),
    value: data[choices.findIndex(({ value }) => value === draft)]?.value ?? null,
    onChange: (place: string | null) => onChange(choices[Number(place)]?.value),
  };

  if (options.length > MOST_SHOWN)
    return <Select {...control} data={data} searchable allowDeselect={false} />;
  return (
    <Radio.Group {...control}>
      <Stack gap="xs" my="xs">
        {data.map((choice) => (
          <Radio key={choice.value} {...choice} />
        ))}
      </Stack>
    </Radio.Group>
  );
}

function SeveralChoices(props: Props): ReactNode {
  const { field, draft, onChange } = props;
  const { options = [] } = field;
  const control = { ...frameOf(props), value: Array.isArray(draft) ? draft : [], onChange };

  if (options.length > MOST_SHOWN) return <MultiSelect {...control} data={options} searchable />;
  return (
    <Checkbox.Group {...control}>
      <Stack gap="xs" my="xs">
        {options.map((choice) => (
          <Checkbox key={choice.value} {...choice} />
        ))}
      </Stack>
    </Checkbox.Group>
  );
}
