import { Stack } from '@mantine/core';
import { type ReactNode, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { CorrectionOffer } from '../files/correction-offer.js';
import { DropTarget, UploadButton, UploadStates } from '../files/upload-controls.js';
import { useIsReadingAgain } from '../files/use-read-again.js';
import { useUploads } from '../files/use-uploads.js';
import type { Sheet } from '../sheet/use-sheet.js';
import { type RunTool, ToolMenu } from '../tools/tool-menu.js';
import { ChosenFiles, FilePicker } from './chosen-files.js';
import { Composer, type ComposerProps, mayTakeFocus } from './composer.js';
import type { FileChoice } from './use-file-choice.js';

interface Props extends ComposerProps {
  files: FileChoice;
  sheet: Sheet;
  onRunTool: RunTool;
}

/** The analyst's composer, whose questions are about files. */
export function FileComposer({ files, sheet, runningTask, onSend, onRunTool }: Props): ReactNode {
  const { t } = useTranslation();
  const uploads = useUploads((file) => files.set(file.id, true));
  const isReadingAgain = useIsReadingAgain();
  const obstacle =
    ((uploads.busy || isReadingAgain) && t('chat.needsUpload')) ||
    (sheet.isEdited && t('sheet.needsApplying')) ||
    (files.hasDeleted && t('chat.hasDeleted')) ||
    (files.chosen.length === 0 && t('chat.needsFile'));

  // Left on the Upload button, Enter would open the file dialog again.
  const input = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (mayTakeFocus() && (uploads.busy || document.activeElement === document.body)) input.current?.focus();
  }, [uploads.busy, files.chosen.length]);

  return (
    <Stack gap="xs">
      <DropTarget uploads={uploads} />
      <UploadStates uploads={uploads} />
      {files.chosen.map(({ id }) => (
        <CorrectionOffer key={id} fileId={id} />
      ))}
      <Composer
        runningTask={runningTask}
        onSend={onSend}
        placeholder={t('chat.placeholder')}
        obstacle={obstacle}
        arriving={{ busy: uploads.busy || files.isPending || sheet.isPending, losses: uploads.losses }}
        inputRef={input}
        attachments={<ChosenFiles files={files} sheet={sheet} />}
        buttons={
          <>
            <UploadButton uploads={uploads} variant="subtle" color="gray" size="compact-md" fz="sm" />
            <FilePicker files={files} />
            <ToolMenu
              files={files.chosen}
              firstTable={sheet.picked ? sheet.tables.indexOf(sheet.picked) : 0}
              obstacle={obstacle}
              isBusy={Boolean(runningTask)}
              onRun={onRunTool}
            />
          </>
        }
      />
    </Stack>
  );
}
