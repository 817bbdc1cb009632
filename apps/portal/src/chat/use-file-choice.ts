import type { FileView } from '@app/files/files.contract.js';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { filesQuery } from '../api/queries.js';

export interface FileChoice {
  all: FileView[];
  /** In the order of choosing, which decides the table that a question is about by default. */
  chosen: FileView[];
  set: (id: number, isChosen: boolean) => void;
}

/** The files for the next question: those that the session remembers, until the user changes them. */
export function useFileChoice(remembered: number[]): FileChoice {
  const { data: all = [] } = useQuery(filesQuery);
  const [changed, setChanged] = useState<number[]>();
  return {
    all,
    chosen: (changed ?? remembered).flatMap((id) => all.find((file) => file.id === id) ?? []),
    set: (id, isChosen) =>
      setChanged((ids = remembered) => [...ids.filter((other) => other !== id), ...(isChosen ? [id] : [])]),
  };
}
