import type { TableChoice } from '@app/analyst/tools.contract.js';
import type { FileDetail, FileView } from '@app/files/files.contract.js';
import { useLocalStorage, useMediaQuery } from '@mantine/hooks';
import { useQueries } from '@tanstack/react-query';
import { useState } from 'react';
import { fileQuery } from '../api/queries.js';
import { request } from '../api/request.js';
import { useKeptText } from '../ui/use-kept-text.js';

export interface SheetTable {
  file: FileDetail;
  /** Among its file's tables. */
  index: number;
  label: string;
}

export interface Sheet {
  /** Whether there is room beside the chat. Otherwise the sheet covers it. */
  isBeside: boolean;
  isOpen: boolean;
  isPending: boolean;
  error: Error | null;
  /** Those of all the chosen files. */
  tables: SheetTable[];
  shown?: SheetTable;
  /** The table that the user turned to. Until they do, a question may be about any. */
  picked?: SheetTable;
  /** The file whose reading is in view, in place of the rows. */
  correcting?: FileDetail;
  /** Whether that reading has changes which are not applied. */
  isEdited: boolean;
  setEdited: (isEdited: boolean) => void;
  /** A move that waits for the user to give up those changes. */
  leaving?: { proceed: () => void; reset: () => void };
  open: (fileId: number, view: 'rows' | 'reading') => void;
  close: () => void;
  pick: (table?: SheetTable) => void;
  /** The picked table as a question names it. That depends on the other files, so the server is asked. */
  activeTable: () => Promise<string | undefined>;
}

export function useSheet(chosen: FileView[]): Sheet {
  const isBeside = useMediaQuery('(min-width: 1100px)', false, { getInitialValueInEffect: false });
  const beside = useLocalStorage({ key: 'atrium.sheet', defaultValue: true, getInitialValueInEffect: false });
  const covering = useState(false);
  const [isWanted, setOpen] = isBeside ? beside : covering;
  const [correctingId, setCorrectingId] = useState<number>();
  const [isEdited, setEdited] = useState(false);
  const [heldMove, holdMove] = useState<() => void>();

  const details = useQueries({ queries: chosen.map(({ id }) => fileQuery(id)) });
  const files = details.flatMap(({ data }) => data ?? []);
  const tables = files.length === chosen.length ? files.flatMap(tablesOf) : [];
  // Kept with the files that it was made among, so that choosing another file undoes it.
  const ids = chosen.map(({ id }) => id).join();
  const [kept, keep] = useKeptText('table');
  const picked = tables.find((_, at) => kept === `${ids} ${at}`);
  const shown = picked ?? tables[0];
  const pick = (table?: SheetTable): void => keep(table ? `${ids} ${tables.indexOf(table)}` : '');
  const guarded = (move: () => void): void => (isEdited ? holdMove(() => move) : move());

  return {
    isBeside,
    isOpen: isWanted && chosen.length > 0,
    isPending: details.some(({ isPending }) => isPending),
    error: details.find(({ error }) => error)?.error ?? null,
    tables,
    shown,
    picked,
    correcting: files.find(({ id }) => id === correctingId),
    isEdited,
    setEdited,
    leaving: heldMove && { proceed: heldMove, reset: () => holdMove(undefined) },
    open: (fileId, view) => {
      if (isWanted && view === 'reading' && fileId === correctingId) return;
      guarded(() => {
        setOpen(true);
        setCorrectingId(view === 'reading' ? fileId : undefined);
        if (view === 'rows' && shown?.file.id !== fileId) pick(tables.find(({ file }) => file.id === fileId));
      });
    },
    close: () => guarded(() => setOpen(false)),
    pick,
    activeTable: async () => {
      if (!picked) return undefined;
      const choice = await request<TableChoice>('GET', `/tools/tables?file_ids=${ids}`);
      return choice.tables[tables.indexOf(picked)]?.name;
    },
  };
}

function tablesOf(file: FileDetail): SheetTable[] {
  return file.tables.map(({ sheet, range }, index) => {
    const sharesSheet = file.tables.some((other, at) => at !== index && other.sheet === sheet);
    return { file, index, label: sharesSheet ? `${sheet} ${range}` : sheet };
  });
}
