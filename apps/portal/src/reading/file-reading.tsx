import type { FileDetail } from '@app/files/files.contract.js';
import type { Encoding, RawGrid } from '@app/sheets/reading.contract.js';
import { Button, Group, Menu, NativeSelect, Stack, Tabs, Text } from '@mantine/core';
import { Plus } from 'lucide-react';
import { type PropsWithChildren, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { OfferAlert } from '../files/correction-offer.js';
import { isDoubt } from '../files/doubts.js';
import { FileSummary } from '../files/file-summary.js';
import { MarkButton } from '../files/mark-button.js';
import { CorrectionBar } from './correction-bar.js';
import { DoubtIcon, Notes } from './notes.js';
import classes from './reading.module.css';
import { draftOf, newDraft, type TableDraft } from './table-draft.js';
import { TablePanel } from './table-panel.js';
import type { CorrectionEditor } from './use-corrections.js';

interface Props {
  file: FileDetail;
  editor: CorrectionEditor;
  /** The table to begin with. */
  firstTable?: number;
}

/** How Atrium read a file, and the means to correct it. */
export function FileReading({ file, editor, firstTable, children }: PropsWithChildren<Props>): ReactNode {
  const { offer } = file;
  return (
    <Stack className={classes.reading}>
      <Group justify="space-between">
        <Group gap="xs">
          {children}
          {!file.internal_only && <MarkButton file={file} />}
        </Group>
        <FileSummary file={file} />
      </Group>
      {offer && (
        <OfferAlert
          name={file.name}
          offer={offer}
          isReading={editor.isReading}
          onApply={() => editor.readWith(offer.corrections)}
        />
      )}
      <Notes notes={file.notes} />
      {/* A change made while the file is being read would be lost when the new version arrives. */}
      <fieldset className={classes.editor} disabled={editor.isReading}>
        <Tables file={file} editor={editor} firstTable={firstTable} />
      </fieldset>
      <CorrectionBar file={file} editor={editor} />
    </Stack>
  );
}

function Tables({ file, editor, firstTable = 0 }: Props): ReactNode {
  const { t } = useTranslation();
  const { tables } = editor;
  const [chosen, choose] = useState(firstTable);
  const active = Math.min(chosen, tables.length - 1);
  const draft = tables[active];

  function add(grid: RawGrid): void {
    editor.edit({ tables: [...tables, newDraft(grid, tables)] });
    choose(tables.length);
  }

  const replace = (...drafts: TableDraft[]): void =>
    editor.edit({ tables: tables.toSpliced(active, 1, ...drafts) });

  return (
    <Tabs value={String(active)} onChange={(value) => choose(Number(value))}>
      <Group align="end" gap="xs">
        <Tabs.List flex="1 1 240px">
          {tables.map(({ sheet, table }, index) => (
            <Tabs.Tab
              key={index}
              value={String(index)}
              ta="start"
              rightSection={table?.notes.some(isDoubt) && <DoubtIcon />}
            >
              <Text span display="block" size="sm" fw={500} truncate maw={200}>
                {sheet}
              </Text>
              <Text span display="block" size="xs" c="dimmed">
                {table?.range ?? t('reading.newTable')}
              </Text>
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {file.encoding && <EncodingChoice file={file} editor={editor} />}
        <AddTable grids={file.grids} onAdd={add} />
      </Group>
      {draft && (
        <Tabs.Panel key={active} value={String(active)} pt="md">
          <TablePanel
            file={file}
            draft={draft}
            onChange={(change) => replace({ ...draft, ...change, isEdited: true })}
            onRevert={() => replace(...(draft.table ? [draftOf(draft.table, draft.table)] : []))}
          />
        </Tabs.Panel>
      )}
    </Tabs>
  );
}

function EncodingChoice({ file, editor }: Props): ReactNode {
  const { t } = useTranslation();
  const names = Object.entries(t('reading.encodings', { returnObjects: true }));
  const found = file.corrections.encoding ? undefined : names.find(([value]) => value === file.encoding)?.[1];
  return (
    <NativeSelect
      size="xs"
      label={t('reading.encoding')}
      data={[
        { value: '', label: found ? t('reading.found', { choice: found }) : t('reading.automatic') },
        ...names.map(([value, label]) => ({ value, label })),
      ]}
      value={editor.encoding ?? ''}
      onChange={({ target }) => editor.edit({ encoding: (target.value as Encoding) || undefined })}
    />
  );
}

function AddTable({ grids, onAdd }: { grids: RawGrid[]; onAdd: (grid: RawGrid) => void }): ReactNode {
  const { t } = useTranslation();
  const only = grids.length === 1 ? grids[0] : undefined;
  const button = (
    <Button variant="default" size="xs" leftSection={<Plus />} onClick={only && (() => onAdd(only))}>
      {t('reading.addTable')}
    </Button>
  );
  if (only) return button;
  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>{button}</Menu.Target>
      <Menu.Dropdown mah={320} style={{ overflowY: 'auto' }}>
        <Menu.Label>{t('reading.whichSheet')}</Menu.Label>
        {grids.map((grid) => (
          <Menu.Item key={grid.sheet} onClick={() => onAdd(grid)}>
            {grid.sheet}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
