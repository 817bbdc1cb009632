import type { FileDetail } from '@app/files/files.contract.js';
import type { TableContent } from '@app/sheets/reading.contract.js';
import { Button, NativeSelect, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { RowGrid } from '../sheet/row-grid.js';
import { DataTable } from '../ui/data-table.js';
import { ColumnList } from './column-list.js';
import { Notes } from './notes.js';
import { parseRange, parseRows } from './range.js';
import classes from './reading.module.css';
import { SheetGrid } from './sheet-grid.js';
import type { TableDraft, TableFields } from './table-draft.js';

const HEADER_ROW_CHOICES = Array.from({ length: 21 }, (_, count) => count);

interface Props {
  file: FileDetail;
  draft: TableDraft;
  onChange: (change: Partial<TableFields>) => void;
  /** Takes back every correction to this table, or the table itself if it has not been read. */
  onRevert: () => void;
}

/** One table: its sheet as it was saved, and beside it what Atrium made of it. */
export function TablePanel({ file, draft, onChange, onRevert }: Props): ReactNode {
  const { t } = useTranslation();
  const { table } = draft;
  const grid = file.grids.find(({ sheet }) => sheet === draft.sheet);
  const index = file.tables.findIndex(({ name }) => name === table?.name);
  return (
    <div className={classes.panel}>
      <Stack>
        {table && <Notes notes={table.notes} />}
        {grid && (
          <Section title={t('reading.sheet')} hint={t('reading.gridHint')}>
            <SheetGrid grid={grid} draft={draft} onChange={onChange} />
          </Section>
        )}
      </Stack>
      <Stack className={classes.settings}>
        <Section title={t('reading.table')} hint={table && t('reading.dataRows', { count: table.rows })}>
          <Place draft={draft} onChange={onChange} />
        </Section>
        {table && (
          <Section title={t('reading.columns')}>
            <ColumnList columns={table.columns} draft={draft} onChange={onChange} />
          </Section>
        )}
        {(draft.saved || !table) && (
          <Button variant="subtle" size="xs" onClick={onRevert}>
            {t(table ? 'reading.revertTable' : 'reading.removeTable')}
          </Button>
        )}
      </Stack>
      <Stack>
        {index >= 0 && (
          <Section title={t('reading.preview')}>
            <Stack mah={480}>
              <RowGrid key={file.version} file={file} index={index} />
            </Stack>
          </Section>
        )}
        {table?.totals && <Preview title={t('reading.totals')} content={table.totals} />}
      </Stack>
    </div>
  );
}

function Place({ draft, onChange }: Pick<Props, 'draft' | 'onChange'>): ReactNode {
  const { t } = useTranslation();
  const rowList = (field: 'leaveOut' | 'keep'): ReactNode => (
    <TextInput
      label={t(`reading.${field}`)}
      placeholder={t('reading.rowsExample')}
      value={draft[field]}
      error={!parseRows(draft[field]) && t('reading.badRows')}
      onChange={({ target }) => onChange({ [field]: target.value })}
    />
  );
  return (
    <SimpleGrid cols={2} spacing="xs">
      <TextInput
        label={t('reading.range')}
        autoFocus={!draft.table}
        autoCapitalize="characters"
        spellCheck={false}
        value={draft.range}
        error={!parseRange(draft.range) && t('reading.badRange')}
        onChange={({ target }) => onChange({ range: target.value })}
      />
      <NativeSelect
        label={t('reading.headerRows')}
        data={HEADER_ROW_CHOICES.map((count) => ({
          value: String(count),
          label: String(count || t('reading.noHeader')),
        }))}
        value={draft.headerRows}
        onChange={({ target }) => onChange({ headerRows: Number(target.value) })}
      />
      {rowList('leaveOut')}
      {rowList('keep')}
    </SimpleGrid>
  );
}

function Preview({ title, content }: { title: string; content: TableContent }): ReactNode {
  const { t } = useTranslation();
  const { rows, preview, columns } = content;
  const shown = preview.length < rows ? ` · ${t('answer.shownRows', { shown: preview.length })}` : '';
  return (
    <Section title={title} hint={t('common.rows', { count: rows }) + shown}>
      <DataTable label={title} columns={columns.map(({ name }) => name)} rows={preview} />
    </Section>
  );
}

function Section({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div>
      <div className={classes.heading}>
        <Text component="h2" size="sm" fw={600}>
          {title}
        </Text>
        <Text size="xs" c="dimmed">
          {hint}
        </Text>
      </div>
      {children}
    </div>
  );
}
