import type { Language } from '@app/core';
import type { Note, Reading, ReadingNote } from '@app/sheets/reading.contract.js';
import type { FileDetail, FileView } from './files.contract.js';
import type { StoredReading } from './stored-reading.contract.js';

interface FileFacts {
  id: number;
  name: string;
  size: number;
  internalOnly: boolean;
  uploadedAt: number;
}

export function readingView(name: string, reading: StoredReading, language: Language): Reading {
  const translated = (notes: ReadingNote[]): Note[] =>
    notes.map(({ kind, text }) => ({ kind, text: text[language] }));
  return {
    name,
    notes: translated(reading.notes),
    tables: reading.tables.map(({ parquet, notes, ...table }) => ({ ...table, notes: translated(notes) })),
  };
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

export function fileDetail(file: FileFacts, reading: StoredReading, language: Language): FileDetail {
  return {
    ...fileView(file, reading),
    ...readingView(file.name, reading, language),
    reader: reading.reader,
    merge_count: reading.mergeCount,
  };
}
