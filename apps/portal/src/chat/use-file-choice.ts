import type { FileView } from '@app/files/files.contract.js';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { filesQuery } from '../api/queries.js';

export interface FileChoice {
  isPending: boolean;
  all: FileView[];
  /** The latest choice first, since a question is about the first file unless it says otherwise. */
  chosen: FileView[];
  /** The session remembers a file that is gone. Asking on without it would change the question in silence. */
  hasDeleted: boolean;
  dropDeleted: () => void;
  set: (id: number, isChosen: boolean) => void;
}

/** The files for the next question: those that the session remembers, until the user changes them. */
export function useFileChoice(remembered: number[]): FileChoice {
  const { data: all = [], isPending } = useQuery(filesQuery);
  const [changed, setChanged] = useState<number[]>();
  const chosen = (changed ?? remembered).flatMap((id) => all.find((file) => file.id === id) ?? []);
  return {
    isPending,
    all,
    chosen,
    hasDeleted: !isPending && !changed && chosen.length < remembered.length,
    dropDeleted: () => setChanged(chosen.map(({ id }) => id)),
    set: (id, isChosen) =>
      setChanged((ids = remembered) => [...(isChosen ? [id] : []), ...ids.filter((other) => other !== id)]),
  };
}
