import type { Column, ColumnCorrection } from '@app/sheets/reading.contract.js';
import { Badge, NativeSelect, Stack, Text } from '@mantine/core';
import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { withThousands } from '../sheet/cell-text.js';
import classes from './reading.module.css';
import type { TableDraft, TableFields } from './table-draft.js';

interface Props {
  columns: Column[];
  draft: TableDraft;
  onChange: (change: Partial<TableFields>) => void;
}

export function ColumnList({ columns, draft, onChange }: Props): ReactNode {
  const { t } = useTranslation();

  function correct(letter: string, correction: ColumnCorrection): void {
    const { [letter]: previous, ...others } = draft.columns;
    onChange({
      columns: correction.type || correction.date_order ? { ...others, [letter]: correction } : others,
    });
  }

  return (
    <ul className={classes.columns} aria-label={t('reading.columns')}>
      {columns.map(({ letter = '', ...column }) => (
        <li key={letter}>
          <Text size="sm" c="dimmed">
            {letter}
          </Text>
          <div>
            <Text size="sm" fw={500}>
              {column.name}{' '}
              {column.unit && (
                <Badge component="span" variant="light" size="sm" tt="none" title={t('reading.unit')}>
                  {column.unit}
                </Badge>
              )}
            </Text>
            {factsOf(column, t).map((fact) => (
              <Text key={fact} size="xs" c="dimmed">
                {fact}
              </Text>
            ))}
          </div>
          <TypeChoice
            column={column}
            isAsFound={!draft.saved?.columns?.[letter]?.type}
            correction={draft.columns[letter] ?? {}}
            onChange={(correction) => correct(letter, correction)}
          />
        </li>
      ))}
    </ul>
  );
}

function factsOf({ type, sum, min, max, distinct, nulls }: Column, t: TFunction): string[] {
  const shown = (value: string | null): string | null =>
    type === 'number' && value ? withThousands(value) : value;
  return [
    sum !== undefined && t('reading.facts.sum', { sum: shown(sum) }),
    type === 'text' || min === null
      ? t('reading.facts.distinct', { count: distinct })
      : t('reading.facts.span', { min: shown(min), max: shown(max) }),
    nulls > 0 && t('reading.facts.empty', { count: nulls }),
  ].filter((fact) => fact !== false);
}

interface ChoiceProps {
  column: Column;
  /** Whether the column's type is the reader's own choice. */
  isAsFound: boolean;
  correction: ColumnCorrection;
  onChange: (correction: ColumnCorrection) => void;
}

function TypeChoice({ column: { name, type }, isAsFound, correction, onChange }: ChoiceProps): ReactNode {
  const { t } = useTranslation();
  const types = t('files.types', { returnObjects: true });

  const select = (
    field: keyof ColumnCorrection,
    unset: string,
    choices: Record<string, string>,
  ): ReactNode => (
    <NativeSelect
      size="xs"
      aria-label={t(`reading.choose.${field}`, { name })}
      data={Object.entries({ '': unset, ...choices }).map(([value, label]) => ({ value, label }))}
      value={correction[field] ?? ''}
      onChange={({ target }) => onChange({ ...correction, [field]: target.value || undefined })}
    />
  );

  return (
    <Stack gap={4}>
      {select(
        'type',
        isAsFound ? t('reading.found', { choice: types[type] }) : t('reading.automatic'),
        types,
      )}
      {((correction.type ?? type).startsWith('date') || correction.date_order) &&
        select('date_order', t('reading.anyDateOrder'), t('reading.dateOrders', { returnObjects: true }))}
    </Stack>
  );
}
