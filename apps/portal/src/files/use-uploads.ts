import type { FileView } from '@app/files/files.contract.js';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { uploadFile } from './upload.js';

interface Upload {
  file: File;
  /** How much has been sent. At 100, the server is reading it. */
  percent: number;
  error?: Error;
}

export interface Uploads {
  /** Those under way, and those that failed and were not dismissed. */
  list: Upload[];
  busy: boolean;
  start: (files: File[]) => void;
  dismiss: (file: File) => void;
}

export function useUploads(onUploaded?: (file: FileView) => void): Uploads {
  return useUploadsBy(uploadFile, onUploaded);
}

export function useUploadsBy<Uploaded>(
  send: (file: File, onProgress: (percent: number) => void) => Promise<Uploaded>,
  onUploaded?: (uploaded: Uploaded) => void,
): Uploads {
  const [list, setList] = useState<Upload[]>([]);
  const dismiss = (file: File): void =>
    setList((uploads) => uploads.filter((upload) => upload.file !== file));
  const update = (file: File, change: Partial<Upload>): void =>
    setList((uploads) => uploads.map((upload) => (upload.file === file ? { ...upload, ...change } : upload)));

  const { mutate } = useMutation({
    mutationFn: (file: File) => send(file, (percent) => update(file, { percent })),
    onSuccess: (uploaded, file) => {
      dismiss(file);
      onUploaded?.(uploaded);
    },
    onError: (error, file) => update(file, { error }),
  });

  function start(files: File[]): void {
    setList((uploads) => [
      ...uploads.filter(({ error }) => !error),
      ...files.map((file) => ({ file, percent: 0 })),
    ]);
    for (const file of files) mutate(file);
  }

  return { list, busy: list.some(({ error }) => !error), start, dismiss };
}
