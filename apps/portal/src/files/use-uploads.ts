import type { FileView } from '@app/files/files.contract.js';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { uploadFile } from './upload.js';

interface Upload {
  file: File;
  /** How much has been sent. At 100, the server is reading it. */
  percent: number;
  error?: Error;
  controller: AbortController;
}

export interface Uploads {
  /** Those under way, and those that failed and were not dismissed. */
  list: Upload[];
  busy: boolean;
  /** How many have failed or been cancelled so far. */
  losses: number;
  start: (files: File[]) => void;
  dismiss: (file: File) => void;
}

export function useUploads(onUploaded?: (file: FileView) => void): Uploads {
  return useUploadsBy(uploadFile, onUploaded);
}

export function useUploadsBy<Uploaded>(
  send: (file: File, onProgress: (percent: number) => void, signal: AbortSignal) => Promise<Uploaded>,
  onUploaded?: (uploaded: Uploaded) => void,
): Uploads {
  const [list, setList] = useState<Upload[]>([]);
  const [losses, setLosses] = useState(0);
  const dismiss = (file: File): void =>
    setList((uploads) => uploads.filter((upload) => upload.file !== file));
  const update = (file: File, change: Partial<Upload>): void =>
    setList((uploads) => uploads.map((upload) => (upload.file === file ? { ...upload, ...change } : upload)));

  const { mutate } = useMutation({
    mutationFn: ({ file, controller }: Upload) =>
      send(file, (percent) => update(file, { percent }), controller.signal),
    onSuccess: (uploaded, { file }) => {
      dismiss(file);
      onUploaded?.(uploaded);
    },
    onError: (error, { file, controller }) => {
      setLosses((count) => count + 1);
      if (controller.signal.aborted) dismiss(file);
      else update(file, { error });
    },
  });

  function start(files: File[]): void {
    const started = files.map((file) => ({ file, percent: 0, controller: new AbortController() }));
    setList((uploads) => [...uploads.filter(({ error }) => !error), ...started]);
    for (const upload of started) mutate(upload);
  }

  return { list, busy: list.some(({ error }) => !error), losses, start, dismiss };
}
