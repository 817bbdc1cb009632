import type { FileDetail } from '@app/files/files.contract.js';
import { Button, Group, Loader, Stack, Text } from '@mantine/core';
import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert } from '../ui/error-alert.js';
import classes from './reading.module.css';
import type { CorrectionEditor } from './use-corrections.js';

/** Stays in view, and says whether the page shows what questions will use. */
export function CorrectionBar({ file, editor }: { file: FileDetail; editor: CorrectionEditor }): ReactNode {
  const { t } = useTranslation();
  const { isEdited, isReading, corrections, undo, error } = editor;
  const isCorrected = !!file.corrections.encoding || file.corrections.tables.length > 0;
  if (!isEdited && !isCorrected && !undo && !error) return null;

  function status(): string {
    if (isReading) return t('reading.status.reading');
    if (isEdited) return t(corrections ? 'reading.status.edited' : 'reading.status.unfinished');
    return t(isCorrected ? 'reading.status.corrected' : 'reading.status.original', { version: file.version });
  }

  return (
    <Stack className={classes.bar} gap="xs">
      <ErrorAlert error={error} title={t('reading.failed')} />
      <Group gap="xs" justify="end">
        {isReading && <Loader size={14} />}
        <Text role="status" size="sm" flex="1 1 280px">
          {status()}
        </Text>
        {isEdited ? (
          <>
            <Button variant="default" disabled={isReading} onClick={editor.discard}>
              {t('reading.discard')}
            </Button>
            <Button
              disabled={isReading || !corrections}
              onClick={corrections && (() => editor.readWith(corrections))}
            >
              {t('reading.readAgain')}
            </Button>
          </>
        ) : (
          <>
            {isCorrected && (
              <Button variant="default" disabled={isReading} onClick={() => editor.readWith({ tables: [] })}>
                {t('reading.reset')}
              </Button>
            )}
            {undo && (
              <Button variant="default" leftSection={<Undo2 />} disabled={isReading} onClick={undo}>
                {t('reading.undo')}
              </Button>
            )}
          </>
        )}
      </Group>
    </Stack>
  );
}
