import type { Missing, Parameter } from '@app/analyst/saved.contract.js';
import { Autocomplete, NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { tableLabel } from '../sheet/table-label.js';
import type { RunChoices } from './use-run-choices.js';

export function ParameterField({
  parameter,
  choices,
}: {
  parameter: Parameter;
  choices: RunChoices;
}): ReactNode {
  const { t } = useTranslation();
  const { name, kind, saved_value, options } = parameter;
  const missing = choices.preview?.missing.find(
    (one) => one.kind === kind && (kind === 'period' || one.name === saved_value),
  );
  const field = {
    label: kind === 'period' || kind === 'sheet' ? t(`saved.${kind}`) : name,
    description: t('saved.was', { value: kind === 'sheet' ? tableLabel(saved_value) : saved_value }),
    error: missing?.text,
    value: String(choices.body.parameters[name] ?? parameter.value ?? ''),
    onChange: (value: string) => choices.setParameter(name, value),
  };
  return kind === 'sheet' ? (
    <NameSelect {...field} labelOf={tableLabel} options={options} suggestion={missing?.suggestion} />
  ) : (
    <Autocomplete {...field} data={options} filter={({ options: all }) => all} />
  );
}

export function ColumnField({ column, choices }: { column: Missing; choices: RunChoices }): ReactNode {
  const { t } = useTranslation();
  return (
    <NameSelect
      label={t('saved.inPlaceOf', { name: column.name })}
      error={choices.preview?.missing.find(({ name }) => name === column.name)?.text}
      value={choices.body.mapping[column.name] ?? ''}
      options={column.options}
      suggestion={column.suggestion}
      onChange={(name) => choices.map(column, name)}
    />
  );
}

interface NameSelectProps {
  label: string;
  description?: string;
  error?: string;
  value: string;
  options: string[];
  /** It comes first, but only the user may choose it. */
  suggestion?: string | null;
  labelOf?: (name: string) => string;
  onChange: (name: string) => void;
}

function NameSelect({
  options,
  suggestion,
  labelOf = String,
  onChange,
  ...field
}: NameSelectProps): ReactNode {
  const { t } = useTranslation();
  const data = [
    { value: '', label: t('saved.choose'), disabled: true },
    ...(suggestion
      ? [{ value: suggestion, label: t('saved.suggested', { name: labelOf(suggestion) }) }]
      : []),
    ...options.filter((name) => name !== suggestion).map((value) => ({ value, label: labelOf(value) })),
  ];
  return <NativeSelect {...field} data={data} onChange={({ target }) => onChange(target.value)} />;
}
