import type { FileView } from '@app/files/files.contract.js';
import { useSessionStorage } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { filesQuery, profileQuery } from '../api/queries.js';

export interface FileChoice {
  isPending: boolean;
  all: FileView[];
  /** The latest choice first, since a question is about the first file unless it says otherwise. */
  chosen: FileView[];
  /** The session remembers a file that is gone. Asking on without it would change the question in silence. */
  hasDeleted: boolean;
  dropDeleted: () => void;
  set: (id: number, isChosen: boolean) => void;
  /** For when the choice has been sent, and its session remembers it. */
  forget: () => void;
}

/** The files for the next question: those that the session remembers, until the user changes them. */
export function useFileChoice(chat: string, remembered: number[]): FileChoice {
  const { data: profile } = useQuery(profileQuery);
  const { data: all = [], isPending } = useQuery(filesQuery);
  const [changed, setChanged] = useSessionStorage<number[] | null>({
    key: `atrium.files.${chat}.${profile?.id}`,
    defaultValue: null,
    getInitialValueInEffect: false,
  });
  const ids = changed ?? remembered;
  const chosen = ids.flatMap((id) => all.find((file) => file.id === id) ?? []);
  return {
    isPending,
    all,
    chosen,
    hasDeleted: !isPending && chosen.length < ids.length,
    dropDeleted: () => setChanged(chosen.map(({ id }) => id)),
    set: (id, isChosen) =>
      setChanged((earlier) => [
        ...(isChosen ? [id] : []),
        ...(earlier ?? remembered).filter((other) => other !== id),
      ]),
    forget: () => setChanged(null),
  };
}
