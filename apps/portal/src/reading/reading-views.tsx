import type { FileDetail } from '@app/files/files.contract.js';
import { type ReactNode, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { NavigationType, useBlocker } from 'react-router';
import type { Sheet } from '../sheet/use-sheet.js';
import { Confirmation } from '../ui/confirmation.js';
import { FileReading } from './file-reading.js';
import { useCorrections } from './use-corrections.js';

// Changes look done in the grid before they count, so neither view is left with any in silence.

/** The children are further actions on the file. */
export function PageReading({ file, children }: { file: FileDetail; children: ReactNode }): ReactNode {
  const editor = useCorrections(file);
  return (
    <>
      <FileReading file={file} editor={editor}>
        {children}
      </FileReading>
      <Leaving isEdited={editor.isEdited} />
    </>
  );
}

export function SheetReading({ file, sheet }: { file: FileDetail; sheet: Sheet }): ReactNode {
  const editor = useCorrections(file);
  const { isEdited } = editor;
  const { shown, setEdited, leaving } = sheet;
  useEffect(() => {
    setEdited(isEdited);
    return () => setEdited(false);
  }, [isEdited, setEdited]);

  return (
    <>
      <FileReading file={file} editor={editor} firstTable={shown?.file.id === file.id ? shown.index : 0} />
      <Leaving isEdited={isEdited} move={leaving} />
    </>
  );
}

/** Asks before a change of address, or the given move, drops the changes. */
function Leaving({ isEdited, move }: { isEdited: boolean; move?: Sheet['leaving'] }): ReactNode {
  const { t } = useTranslation();
  // The page is replaced when its file has been deleted.
  const blocker = useBlocker(({ historyAction }) => isEdited && historyAction !== NavigationType.Replace);
  const held = blocker.state === 'blocked' ? blocker : move;
  return (
    held && (
      <Confirmation
        title={t('reading.leaveTitle')}
        text={t('reading.leaveText')}
        verb={t('reading.discard')}
        action={held.proceed}
        onClose={held.reset}
      />
    )
  );
}
