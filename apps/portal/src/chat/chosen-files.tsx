import type { FileView } from '@app/files/files.contract.js';
import { Button, Checkbox, CloseButton, Group, Popover, Stack, Text, UnstyledButton } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { fileQuery } from '../api/queries.js';
import { FileReading } from '../files/file-reading.js';
import { FileIcon, FileSummary } from '../files/file-summary.js';
import { Dialog } from '../ui/dialog.js';
import { Pending } from '../ui/pending.js';
import classes from './chat.module.css';
import type { FileChoice } from './use-file-choice.js';

export function ChosenFiles({ files }: { files: FileChoice }): ReactNode {
  const { t } = useTranslation();
  const [viewed, setViewed] = useState<FileView>();
  if (files.chosen.length === 0 && !files.hasDeleted) return null;

  return (
    <Group gap={6}>
      {files.chosen.map((file) => (
        <div key={file.id} className={classes.chip}>
          <FileIcon file={file} />
          <UnstyledButton fz="sm" miw={0} onClick={() => setViewed(file)}>
            <Text span display="block" inherit truncate>
              {file.name}
            </Text>
          </UnstyledButton>
          <CloseButton
            size="sm"
            aria-label={t('files.remove', { name: file.name })}
            onClick={() => files.set(file.id, false)}
          />
        </div>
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
      {viewed && <FileDialog file={viewed} onClose={() => setViewed(undefined)} />}
    </Group>
  );
}

function FileDialog({ file, onClose }: { file: FileView; onClose: () => void }): ReactNode {
  const { data, error } = useQuery(fileQuery(file.id));
  return (
    <Dialog title={file.name} size={900} onClose={onClose}>
      {data ? <FileReading file={data} /> : <Pending error={error} />}
    </Dialog>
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
          {files.all.map((file) => (
            <Checkbox
              key={file.id}
              label={file.name}
              description={<FileSummary file={file} />}
              checked={files.chosen.includes(file)}
              onChange={({ target }) => files.set(file.id, target.checked)}
            />
          ))}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
