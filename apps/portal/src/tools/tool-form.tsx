import type { Aggregate, Period } from '@app/analyst/tools.contract.js';
import { Button, Checkbox, Group, MultiSelect, NativeSelect, Stack } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert } from '../ui/error-alert.js';
import {
  type ColumnField,
  columnsFor,
  dateAmong,
  firstPicks,
  inputOf,
  type KindForm,
  type Table,
} from './tool-fields.js';

const AGGREGATES: Aggregate[] = ['sum', 'mean', 'count', 'max', 'min'];
const PERIODS: Period[] = ['day', 'month', 'quarter', 'year'];
const MOST_PICKS = 30;

interface Props {
  form: KindForm;
  table: Table;
  onRun: (input: Record<string, unknown>) => Promise<void>;
  onCancel: () => void;
}

export function ToolForm({ form: { kind, fields, aggregates }, table, onRun, onCancel }: Props): ReactNode {
  const { t } = useTranslation();
  const [picks, setPicks] = useState(() => firstPicks(fields, table));
  const [aggregate, setAggregate] = useInputState('sum');
  const [wantedPeriod, setPeriod] = useInputState('month');
  const [isHorizontal, setHorizontal] = useInputState(false);
  const run = useMutation({ mutationFn: onRun });

  const date = dateAmong(picks, table);
  const periods = PERIODS.slice(PERIODS.indexOf(date?.grain ?? 'day'));
  const period = periods.find((option) => option === wantedPeriod) ?? periods[0];
  const countsRows = aggregate === 'count';
  const shown = fields.filter(({ key }) => !countsRows || (key !== 'value' && key !== 'y'));
  const isComplete = shown.every(({ key, isOptional }) => isOptional || picks[key]?.length);
  const input = {
    ...inputOf(Object.fromEntries(shown.map(({ key }) => [key, picks[key] ?? []]))),
    ...(aggregates && { aggregate }),
    ...(date && { period }),
    ...(isHorizontal && { horizontal: true }),
  };

  return (
    <Stack gap="sm">
      {shown.map((field) => (
        <ColumnPicker
          key={field.key}
          field={field}
          table={table}
          names={picks[field.key] ?? []}
          onChange={(names) => setPicks({ ...picks, [field.key]: names })}
        />
      ))}
      <Group grow gap="sm">
        {aggregates && (
          <NativeSelect
            label={t('tools.aggregate')}
            data={AGGREGATES.map((value) => ({ value, label: t(`tools.aggregates.${value}`) }))}
            value={aggregate}
            onChange={setAggregate}
          />
        )}
        {date && (
          <NativeSelect
            label={t('tools.period')}
            data={periods.map((value) => ({ value, label: t(`tools.periods.${value}`) }))}
            value={period}
            onChange={setPeriod}
          />
        )}
      </Group>
      {kind === 'bar' && (
        <Checkbox label={t('tools.horizontal')} checked={isHorizontal} onChange={setHorizontal} />
      )}
      <ErrorAlert error={run.error} />
      <Group justify="end" gap="xs">
        <Button variant="default" onClick={onCancel}>
          {t('common.cancel')}
        </Button>
        <Button disabled={!isComplete} loading={run.isPending} onClick={() => run.mutate(input)}>
          {t('tools.run')}
        </Button>
      </Group>
    </Stack>
  );
}

interface PickerProps {
  field: ColumnField;
  table: Table;
  names: string[];
  onChange: (names: string[]) => void;
}

function ColumnPicker({ field, table, names, onChange }: PickerProps): ReactNode {
  const { t } = useTranslation();
  const options = columnsFor(field, table).map(({ name }) => name);
  const label = t(`tools.fields.${field.label}`);
  const error = options.length === 0 && !field.isOptional && t('tools.noColumn');

  if (field.isSeveral) {
    return (
      <MultiSelect
        label={label}
        error={error}
        placeholder={field.isOptional && names.length === 0 ? t('tools.allColumns') : undefined}
        searchable
        limit={100}
        maxValues={MOST_PICKS}
        data={options}
        value={names}
        onChange={onChange}
      />
    );
  }
  const blank = field.isOptional || names.length === 0 ? [{ value: '', label: t('tools.none') }] : [];
  return (
    <NativeSelect
      label={label}
      error={error}
      data={[...blank, ...options]}
      value={names[0] ?? ''}
      onChange={({ target }) => onChange(target.value ? [target.value] : [])}
    />
  );
}
