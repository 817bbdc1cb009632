import type { FileDetail } from '@app/files/files.contract.js';
import type { Corrections, Encoding } from '@app/sheets/reading.contract.js';
import { useState } from 'react';
import { useReadAgain } from '../files/use-read-again.js';
import { correctionOf, draftsOf, type TableDraft } from './table-draft.js';

interface Draft {
  encoding?: Encoding;
  tables: TableDraft[];
}

export interface CorrectionEditor extends Draft {
  isEdited: boolean;
  /** Undefined while a field cannot be understood. */
  corrections?: Corrections;
  isReading: boolean;
  error: Error | null;
  edit: (change: Partial<Draft>) => void;
  discard: () => void;
  readWith: (corrections: Corrections) => void;
  /** Goes back one reading. Undefined when none was made on this page. */
  undo?: () => void;
}

/** The user's changes to a reading, from the first click until the file has been read with them. */
export function useCorrections(file: FileDetail): CorrectionEditor {
  const [edits, setEdits] = useState<Draft & { version: number }>();
  const [history, setHistory] = useState<Corrections[]>([]);
  const reading = useReadAgain(file.id);

  const isEdited = edits?.version === file.version;
  const draft = isEdited ? edits : { encoding: file.corrections.encoding, tables: draftsOf(file) };
  const tables = draft.tables.filter((table) => table.isEdited || table.saved).map(correctionOf);
  const previous = history.at(-1);

  return {
    ...draft,
    isEdited,
    corrections: tables.every((table) => !!table) ? { encoding: draft.encoding, tables } : undefined,
    isReading: reading.isPending,
    error: reading.error,
    edit: (change) => setEdits({ ...draft, ...change, version: file.version }),
    discard: () => {
      setEdits(undefined);
      reading.reset();
    },
    readWith: (corrections) =>
      reading.mutate(corrections, { onSuccess: () => setHistory([...history, file.corrections]) }),
    undo: previous && (() => reading.mutate(previous, { onSuccess: () => setHistory(history.slice(0, -1)) })),
  };
}
