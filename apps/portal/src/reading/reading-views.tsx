import type { FileDetail } from '@app/files/files.contract.js';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NavigationType, useBlocker } from 'react-router';
import { Confirmation } from '../ui/confirmation.js';
import { Dialog } from '../ui/dialog.js';
import { FileReading } from './file-reading.js';
import { useCorrections } from './use-corrections.js';

// Changes look done in the grid before they count, so neither view is left with any in silence.

/** The children are further actions on the file. */
export function PageReading({ file, children }: { file: FileDetail; children: ReactNode }): ReactNode {
  const editor = useCorrections(file);
  // The page is replaced when its file has been deleted.
  const blocker = useBlocker(
    ({ historyAction }) => editor.isEdited && historyAction !== NavigationType.Replace,
  );
  return (
    <>
      <FileReading file={file} editor={editor}>
        {children}
      </FileReading>
      {blocker.state === 'blocked' && <Leaving onLeave={blocker.proceed} onStay={blocker.reset} />}
    </>
  );
}

export function DialogReading({ file, onClose }: { file: FileDetail; onClose: () => void }): ReactNode {
  const editor = useCorrections(file);
  const [isLeaving, { open: ask, close: stay }] = useDisclosure();
  return (
    <Dialog
      title={file.name}
      size={1200}
      xOffset={8}
      closeOnEscape={!isLeaving}
      onClose={editor.isEdited ? ask : onClose}
    >
      <FileReading file={file} editor={editor} />
      {isLeaving && <Leaving onLeave={onClose} onStay={stay} />}
    </Dialog>
  );
}

function Leaving({ onLeave, onStay }: { onLeave: () => void; onStay: () => void }): ReactNode {
  const { t } = useTranslation();
  return (
    <Confirmation
      title={t('reading.leaveTitle')}
      text={t('reading.leaveText')}
      verb={t('reading.discard')}
      action={onLeave}
      onClose={onStay}
    />
  );
}
