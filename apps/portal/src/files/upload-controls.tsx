import {
  Button,
  type ButtonProps,
  CloseButton,
  FileButton,
  Group,
  Overlay,
  Progress,
  Text,
} from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { Upload } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert } from '../ui/error-alert.js';
import type { Uploads } from './use-uploads.js';

const ENDINGS = '.xlsx,.xlsm,.xlsb,.xls,.ods,.csv,.tsv,.txt';

export function UploadButton({ uploads, ...look }: { uploads: Uploads } & ButtonProps): ReactNode {
  const { t } = useTranslation();
  const reset = useRef<() => void>(null);

  function start(files: File[]): void {
    uploads.start(files);
    // Otherwise choosing the same file again, once corrected, would do nothing.
    reset.current?.();
  }

  return (
    <FileButton multiple accept={ENDINGS} resetRef={reset} onChange={start}>
      {(props) => (
        <Button leftSection={<Upload />} title={t('files.formats')} {...look} {...props}>
          {t('files.upload')}
        </Button>
      )}
    </FileButton>
  );
}

/** Takes files that are dropped or pasted anywhere in the window. */
export function DropTarget({ uploads }: { uploads: Uploads }): ReactNode {
  const { t } = useTranslation();
  // Moving between elements enters the next before it leaves the last, so a flag would flicker.
  const [depth, setDepth] = useState(0);

  useFileDrag('dragenter', () => setDepth((count) => count + 1));
  useFileDrag('dragleave', () => setDepth((count) => Math.max(0, count - 1)));
  useFileDrag('dragover');
  useFileDrag('drop', (files) => {
    setDepth(0);
    uploads.start(files);
  });
  useWindowEvent('paste', (event) => {
    const { files = [], types = [] } = event.clipboardData ?? {};
    // Cells copied in Excel come as text and as a picture of themselves.
    const pasted = [...files].filter(
      ({ type }) => !(type.startsWith('image/') && types.includes('text/plain')),
    );
    if (pasted.length === 0) return;
    event.preventDefault();
    uploads.start(pasted);
  });

  return (
    depth > 0 && (
      <Overlay
        fixed
        center
        blur={4}
        backgroundOpacity={0.65}
        c="white"
        ta="center"
        style={{ pointerEvents: 'none' }}
      >
        <div>
          <Text size="xl" fw={600}>
            {t('files.drop')}
          </Text>
          <Text>{t('files.formats')}</Text>
        </div>
      </Overlay>
    )
  );
}

function useFileDrag(
  type: 'dragenter' | 'dragleave' | 'dragover' | 'drop',
  handle?: (files: File[]) => void,
): void {
  useWindowEvent(type, (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    handle?.([...event.dataTransfer.files]);
  });
}

export function UploadStates({ uploads }: { uploads: Uploads }): ReactNode {
  const { t } = useTranslation();
  return uploads.list.map(({ file, percent, error, controller }, index) =>
    error ? (
      <ErrorAlert
        key={index}
        error={error}
        title={t('files.refused', { name: file.name })}
        withCloseButton
        closeButtonLabel={t('common.close')}
        onClose={() => uploads.dismiss(file)}
      />
    ) : (
      <UploadProgress key={index} name={file.name} percent={percent} onCancel={() => controller.abort()} />
    ),
  );
}

interface ProgressProps {
  name: string;
  percent: number;
  onCancel: () => void;
}

/** Once it is sent, the server keeps a file whatever the browser does, so it can no longer be cancelled. */
function UploadProgress({ name, percent, onCancel }: ProgressProps): ReactNode {
  const { t } = useTranslation();
  const isSent = percent === 100;
  const label = t(isSent ? 'files.reading' : 'files.uploading', { name });
  return (
    <div>
      <Group gap="xs" wrap="nowrap" fz="sm" c="dimmed" mb={4}>
        <Text role="status" inherit truncate flex={1}>
          {label}
        </Text>
        {!isSent && (
          <>
            <span>{percent}%</span>
            <CloseButton size="sm" aria-label={t('files.cancel', { name })} onClick={onCancel} />
          </>
        )}
      </Group>
      <Progress aria-label={label} value={percent} animated={isSent} />
    </div>
  );
}
