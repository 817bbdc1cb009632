import type { FileView } from '@app/files/files.contract.js';
import { Button, Checkbox, CloseButton, Group, Popover, Stack, Text, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { FolderOpen, TriangleAlert } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { useTranslation } from 'react-i18next';
import { fileQuery } from '../api/queries.js';
import { countDoubts } from '../files/doubts.js';
import { FileIcon, FileSummary } from '../files/file-summary.js';
import { DialogReading } from '../files/lazy-reading.js';
import { Dialog } from '../ui/dialog.js';
import { Pending } from '../ui/pending.js';
import classes from './chat.module.css';
import type { FileChoice } from './use-file-choice.js';

export function ChosenFiles({ files }: { files: FileChoice }): ReactNode {
  const { t } = useTranslation();
  if (files.chosen.length === 0 && !files.hasDeleted) return null;

  return (
    <Group gap={6}>
      {files.chosen.map((file) => (
        <FileChip key={file.id} file={file} onRemove={() => files.set(file.id, false)} />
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
    </Group>
  );
}

/** Opens the file's reading over the chat, so that a half-written question is not lost. */
function FileChip({ file, onRemove }: { file: FileView; onRemove: () => void }): ReactNode {
  const { t } = useTranslation();
  const { data: detail, error } = useQuery(fileQuery(file.id));
  const [isOpen, { open, close }] = useDisclosure();
  const doubts = detail ? countDoubts(detail) : 0;
  const pending = (
    <Dialog title={file.name} size={1200} xOffset={8} onClose={close}>
      <Pending error={error} />
    </Dialog>
  );

  return (
    <div className={classes.chip}>
      <FileIcon file={file} />
      <UnstyledButton fz="sm" miw={0} title={t('files.seeReading')} onClick={open}>
        <Text span display="block" inherit truncate>
          {file.name}
        </Text>
      </UnstyledButton>
      {doubts > 0 && (
        <UnstyledButton className={classes.doubts} title={t('files.seeReading')} onClick={open}>
          <TriangleAlert />
          {t('files.doubts', { count: doubts })}
        </UnstyledButton>
      )}
      <CloseButton size="sm" aria-label={t('files.remove', { name: file.name })} onClick={onRemove} />
      {isOpen && (
        <Suspense fallback={pending}>
          {detail ? <DialogReading file={detail} onClose={close} /> : pending}
        </Suspense>
      )}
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
