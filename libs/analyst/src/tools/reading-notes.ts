import { type Phrase, sqlName } from '@app/core';
import { escapeMarkdown } from '../markdown.js';
import type { Workbench } from '../workbench.js';

const ABOUT_THE_FILE: Phrase = { en: 'How the file was read:', zh: '文件的读取情况：' };

/** A model weighs the reader's notes itself. With none, the user gets those on the tables and columns that were used. */
export function readingNotes({ catalog, results, task: { language } }: Workbench): string[] {
  const isUsed = (name: string): boolean => results.some(({ code }) => code.includes(sqlName(name)));
  const notes = [...catalog.tables, ...catalog.longTables]
    .filter(({ name }) => isUsed(name) || (name === catalog.active?.name && isUsed('df')))
    .flatMap((table) => table.notes.filter(({ columns }) => columns?.some(isUsed) ?? true))
    .map(({ text }) => `- ${escapeMarkdown(text[language])}`);
  return notes.length > 0 ? [[ABOUT_THE_FILE[language], ...new Set(notes)].join('\n')] : [];
}
