import { ActionIcon, Group, Stack, Text, Textarea } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { ArrowUp, Square } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { CorrectionOffer } from '../files/correction-offer.js';
import { DropTarget, UploadButton, UploadStates } from '../files/upload-controls.js';
import { useIsReadingAgain } from '../files/use-read-again.js';
import { useUploads } from '../files/use-uploads.js';
import { type RunTool, ToolMenu } from '../tools/tool-menu.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { isPlainEnter } from '../ui/is-plain-enter.js';
import { cancelTask } from './cancel-task.js';
import classes from './chat.module.css';
import { ChosenFiles, FilePicker } from './chosen-files.js';
import type { FileChoice } from './use-file-choice.js';

interface Props {
  files: FileChoice;
  runningTask?: string;
  onSend: (message: string) => Promise<void>;
  onRunTool: RunTool;
}

export function Composer({ files, runningTask, onSend, onRunTool }: Props): ReactNode {
  const { t } = useTranslation();
  const [draft, setDraft] = useInputState('');
  const [wasHeldBack, setHeldBack] = useState(false);
  const uploads = useUploads((file) => files.set(file.id, true));
  const send = useMutation({ mutationFn: onSend, onSuccess: () => setDraft('') });
  const stop = useMutation({ mutationFn: cancelTask });
  const isReadingAgain = useIsReadingAgain();

  const obstacle =
    uploads.busy || isReadingAgain ? t('chat.needsUpload') : files.chosen.length === 0 && t('chat.needsFile');

  function submit(): void {
    if (!draft.trim() || runningTask || send.isPending) return;
    setHeldBack(Boolean(obstacle));
    stop.reset();
    if (!obstacle) send.mutate(draft);
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (!isPlainEnter(event)) return;
    event.preventDefault();
    submit();
  }

  return (
    <Stack gap="xs">
      <DropTarget uploads={uploads} />
      <UploadStates uploads={uploads} />
      {files.chosen.map(({ id }) => (
        <CorrectionOffer key={id} fileId={id} />
      ))}
      <ErrorAlert error={send.error ?? stop.error} />
      <div className={classes.composer}>
        <ChosenFiles files={files} />
        <Textarea
          variant="unstyled"
          size="md"
          px={6}
          autosize
          maxRows={8}
          // On a phone, the keyboard would cover the answer.
          autoFocus={matchMedia('(pointer: fine)').matches}
          aria-label={t('chat.question')}
          placeholder={t('chat.placeholder')}
          readOnly={send.isPending}
          value={draft}
          onChange={setDraft}
          onKeyDown={sendOnEnter}
        />
        {wasHeldBack && obstacle && (
          <Text role="alert" size="sm" c="red" px={6}>
            {obstacle}
          </Text>
        )}
        <Group gap={4}>
          <UploadButton uploads={uploads} variant="subtle" color="gray" size="compact-md" fz="sm" />
          <FilePicker files={files} />
          <ToolMenu
            files={files.chosen}
            obstacle={obstacle}
            isBusy={Boolean(runningTask)}
            onRun={onRunTool}
          />
          <ActionIcon
            ml="auto"
            size="lg"
            radius="xl"
            aria-label={runningTask ? t('chat.stop') : t('chat.send')}
            disabled={!runningTask && !draft.trim()}
            loading={send.isPending || stop.isPending}
            onClick={runningTask ? () => stop.mutate(runningTask) : submit}
          >
            {runningTask ? <Square fill="currentColor" style={{ fontSize: 11 }} /> : <ArrowUp />}
          </ActionIcon>
        </Group>
      </div>
    </Stack>
  );
}
