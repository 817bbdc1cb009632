import type { Language } from '@app/core';
import type { Note, Reading, ReadingNote } from '@app/sheets/reading.contract.js';
import type { FileView } from './files.contract.js';
import type { ReadResult, StoredContent, StoredReading } from './stored-reading.contract.js';

interface FileFacts {
  id: number;
  name: string;
  size: number;
  internalOnly: boolean;
  uploadedAt: number;
}

export function noteViews(notes: ReadingNote[], language: Language): Note[] {
  return notes.map(({ kind, text }) => ({ kind, text: text[language] }));
}

export function readingView(name: string, { reading, grids }: ReadResult, language: Language): Reading {
  return {
    name,
    encoding: reading.encoding,
    notes: noteViews(reading.notes, language),
    tables: reading.tables.map(({ notes, totals, ...table }) => ({
      ...withoutParquet(table),
      notes: noteViews(notes, language),
      totals: totals && withoutParquet(totals),
    })),
    grids,
  };
}

function withoutParquet<Content extends StoredContent>({
  parquet,
  ...content
}: Content): Omit<Content, 'parquet'> {
  return content;
}

export function fileView(file: FileFacts, { format, tables }: StoredReading): FileView {
  return {
    id: file.id,
    name: file.name,
    size: file.size,
    type: format,
    sheets: [...new Set(tables.map(({ sheet }) => sheet))],
    rows: tables.reduce((sum, { rows }) => sum + rows, 0),
    cols: Math.max(...tables.map(({ columns }) => columns.length)),
    internal_only: file.internalOnly,
    uploaded_at: new Date(file.uploadedAt).toISOString(),
  };
}
