import type { FileView } from '@app/files/files.contract.js';
import { Button, Checkbox, CloseButton, Group, Popover, Stack, Text, UnstyledButton } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { FolderOpen, PanelRightOpen, Table2, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { fileQuery } from '../api/queries.js';
import { countDoubts } from '../files/doubts.js';
import { FileSearch } from '../files/file-search.js';
import { FileIcon, FileSummary } from '../files/file-summary.js';
import type { Sheet } from '../sheet/use-sheet.js';
import classes from './chat.module.css';
import type { FileChoice } from './use-file-choice.js';

export function ChosenFiles({ files, sheet }: { files: FileChoice; sheet: Sheet }): ReactNode {
  const { t } = useTranslation();
  const { picked, shown } = sheet;
  if (files.chosen.length === 0 && !files.hasDeleted) return null;

  return (
    <Group gap={6}>
      {files.chosen.map((file) => (
        <FileChip key={file.id} file={file} sheet={sheet} onRemove={() => files.set(file.id, false)} />
      ))}
      {files.hasDeleted && (
        <div className={classes.chip}>
          <Text span fz="sm" c="red">
            {t('files.deleted')}
          </Text>
          <CloseButton
            size="sm"
            aria-label={t('files.remove', { name: t('files.deleted') })}
            onClick={files.dropDeleted}
          />
        </div>
      )}
      {picked && (
        <div className={classes.chip}>
          <Table2 color="var(--mantine-color-teal-text)" />
          <Text span inherit truncate title={picked.file.name}>
            {t('sheet.about', { name: picked.label })}
          </Text>
          <CloseButton size="sm" aria-label={t('sheet.anyTable')} onClick={() => sheet.pick()} />
        </div>
      )}
      {shown && !sheet.isOpen && (
        <Button
          variant="subtle"
          size="compact-sm"
          leftSection={<PanelRightOpen />}
          onClick={() => sheet.open(shown.file.id, 'rows')}
        >
          {t('sheet.show')}
        </Button>
      )}
    </Group>
  );
}

interface ChipProps {
  file: FileView;
  sheet: Sheet;
  onRemove: () => void;
}

function FileChip({ file, sheet, onRemove }: ChipProps): ReactNode {
  const { t } = useTranslation();
  const { data: detail } = useQuery(fileQuery(file.id));
  const doubts = detail ? countDoubts(detail) : 0;

  return (
    <div className={classes.chip}>
      <FileIcon file={file} />
      <UnstyledButton fz="sm" miw={0} title={t('sheet.show')} onClick={() => sheet.open(file.id, 'rows')}>
        <Text span display="block" inherit truncate>
          {file.name}
        </Text>
      </UnstyledButton>
      {doubts > 0 && (
        <UnstyledButton
          className={classes.doubts}
          title={t('files.seeReading')}
          onClick={() => sheet.open(file.id, 'reading')}
        >
          <TriangleAlert />
          {t('files.doubts', { count: doubts })}
        </UnstyledButton>
      )}
      <CloseButton size="sm" aria-label={t('files.remove', { name: file.name })} onClick={onRemove} />
    </div>
  );
}

export function FilePicker({ files }: { files: FileChoice }): ReactNode {
  const { t } = useTranslation();
  if (files.all.length === 0) return null;

  return (
    <Popover position="top-start" width={320} shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button variant="subtle" color="gray" size="compact-md" fz="sm" leftSection={<FolderOpen />}>
          {t('files.choose')}
        </Button>
      </Popover.Target>
      <Popover.Dropdown mah={320} style={{ overflowY: 'auto', overflowWrap: 'anywhere' }}>
        <Stack gap="sm">
          <FileSearch files={files.all}>
            {(found) =>
              found.map((file) => (
                <Checkbox
                  key={file.id}
                  label={file.name}
                  description={<FileSummary file={file} />}
                  checked={files.chosen.includes(file)}
                  onChange={({ target }) => files.set(file.id, target.checked)}
                />
              ))
            }
          </FileSearch>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
