import type { Note } from '@app/sheets/reading.contract.js';
import { Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isDoubt } from '../files/doubts.js';
import classes from './reading.module.css';

/** Those worth a look come first. */
export function Notes({ notes }: { notes: Note[] }): ReactNode {
  const { t } = useTranslation();
  if (notes.length === 0) return null;
  return (
    <ul className={classes.notes} aria-label={t('reading.notes')}>
      {notes
        .toSorted((a, b) => Number(isDoubt(b)) - Number(isDoubt(a)))
        .map((note, index) => (
          <li key={index}>
            {isDoubt(note) ? <DoubtIcon /> : <Info />}
            {note.text}
          </li>
        ))}
    </ul>
  );
}

export function DoubtIcon(): ReactNode {
  const { t } = useTranslation();
  return <TriangleAlert color="var(--atrium-caution)" role="img" aria-label={t('reading.doubt')} />;
}
