import type { Missing, Preview, PreviewRequest } from '@app/analyst/saved.contract.js';
import { useDebouncedValue } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { request } from '../api/request.js';

const TYPING_PAUSE_MS = 300;

export interface RunChoices {
  body: PreviewRequest;
  /** The latest that the server gave. It stays while a value is being typed, or is refused. */
  preview?: Preview;
  error: Error | null;
  /** Those that are missing, or were until they were mapped. */
  columns: Missing[];
  /** Whether the preview is of these very choices, and nothing is missing. */
  isReady: boolean;
  setFiles: (change: (ids: number[]) => number[]) => void;
  setParameter: (name: string, value: string) => void;
  map: (column: Missing, name: string) => void;
}

export function useRunChoices(savedId: number): RunChoices {
  const [body, setBody] = useState<PreviewRequest>({ file_ids: [], parameters: {}, mapping: {} });
  const [preview, setPreview] = useState<Preview>();
  const [mapped, setMapped] = useState<Missing[]>([]);
  const [settled] = useDebouncedValue(body, TYPING_PAUSE_MS);
  const { mutate, variables, isSuccess, error } = useMutation({
    mutationFn: (asked: PreviewRequest) =>
      request<Preview>('POST', `/saved-analyses/${savedId}/preview`, asked),
  });
  useEffect(() => {
    if (settled.file_ids.length > 0) mutate(settled, { onSuccess: setPreview });
  }, [settled, mutate]);

  const isNew = ({ kind, name }: Missing): boolean =>
    kind === 'column' && !mapped.some((column) => column.name === name);
  return {
    body,
    preview,
    error: variables === body ? error : null,
    columns: [...mapped, ...(preview?.missing.filter(isNew) ?? [])],
    isReady: variables === body && isSuccess && preview?.missing.length === 0,
    setFiles(change) {
      // What was chosen for one file may not suit another.
      setBody(({ file_ids }) => ({ file_ids: change(file_ids), parameters: {}, mapping: {} }));
      setPreview(undefined);
      setMapped([]);
    },
    setParameter: (name, value) => setBody({ ...body, parameters: { ...body.parameters, [name]: value } }),
    map(column, name) {
      if (isNew(column)) setMapped([...mapped, column]);
      setBody({ ...body, mapping: { ...body.mapping, [column.name]: name } });
    },
  };
}
