import { ActionIcon, Group, SegmentedControl, Tabs, Text } from '@mantine/core';
import { PanelRightClose } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isDoubt } from '../files/doubts.js';
import { DoubtIcon } from '../reading/notes.js';
import { SheetReading } from '../reading/reading-views.js';
import { Dialog } from '../ui/dialog.js';
import { Pending } from '../ui/pending.js';
import { RowGrid } from './row-grid.js';
import classes from './sheet.module.css';
import { SidePanel } from './side-panel.js';
import type { Sheet, SheetTable } from './use-sheet.js';

export function SheetPanel({ sheet }: { sheet: Sheet }): ReactNode {
  const { t } = useTranslation();
  const { shown, correcting } = sheet;
  const file = correcting ?? shown?.file;

  const views = file && (
    <SegmentedControl
      size="xs"
      flex="none"
      aria-label={t('sheet.view')}
      data={[
        { value: 'rows', label: t('sheet.rows') },
        { value: 'reading', label: t('sheet.reading') },
      ]}
      value={correcting ? 'reading' : 'rows'}
      onChange={(view) => sheet.open(file.id, view)}
    />
  );
  const content = correcting ? (
    <div className={classes.reading}>
      <SheetReading key={correcting.id} file={correcting} sheet={sheet} />
    </div>
  ) : shown ? (
    <Tables sheet={sheet} shown={shown} />
  ) : (
    <Pending error={sheet.error} />
  );

  return sheet.isBeside ? (
    <SidePanel label={t('sheet.title')}>
      <Group gap="xs" wrap="nowrap">
        <Text component="h2" size="sm" fw={600} flex={1} truncate>
          {file?.name}
        </Text>
        {views}
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label={t('sheet.hide')}
          title={t('sheet.hide')}
          onClick={sheet.close}
        >
          <PanelRightClose />
        </ActionIcon>
      </Group>
      {content}
    </SidePanel>
  ) : (
    <Dialog
      fullScreen
      padding="sm"
      title={file?.name ?? t('sheet.title')}
      classNames={{ content: classes.cover, body: classes.content }}
      closeOnEscape={!sheet.leaving}
      onClose={sheet.close}
    >
      {views}
      {content}
    </Dialog>
  );
}

function Tables({ sheet, shown }: { sheet: Sheet; shown: SheetTable }): ReactNode {
  const { t } = useTranslation();
  const { tables, picked } = sheet;
  const { file, index } = shown;
  const grid = <RowGrid key={`${file.id} ${file.version} ${index}`} file={file} index={index} />;
  if (tables.length === 1) return grid;

  const value = String(tables.indexOf(shown));
  const isOneFile = tables.every((table) => table.file === file);
  return (
    <Tabs className={classes.content} value={value} onChange={(at) => sheet.pick(tables[Number(at)])}>
      <Tabs.List className={classes.tabs} aria-label={t('sheet.tables')}>
        {tables.map((table, at) => (
          <Tabs.Tab
            key={at}
            value={String(at)}
            ta="start"
            rightSection={table.file.tables[table.index]!.notes.some(isDoubt) && <DoubtIcon />}
          >
            <Text span display="block" size="sm" truncate maw={200}>
              {table.label}
            </Text>
            {!isOneFile && (
              <Text span display="block" size="xs" c="dimmed" truncate maw={200}>
                {table.file.name}
              </Text>
            )}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Text size="xs" c="dimmed">
        {picked ? t('sheet.picked', { name: picked.label }) : t('sheet.notPicked')}
      </Text>
      <Tabs.Panel className={classes.content} value={value}>
        {grid}
      </Tabs.Panel>
    </Tabs>
  );
}
