import { clip, type Failure, type Language } from '@app/core';
import { headersOf, type Result } from './analyst.contract.js';

export const MAX_OBSERVATION_LENGTH = 4000;

const WORDS = {
  en: {
    heading: ({ id, row_count }: Result) => `Result ${id}, ${row_count} ${row_count === 1 ? 'row' : 'rows'}:`,
    rowsCut: (shown: number, all: number) => `[Cut: only the first ${shown} of ${all} rows are shown.]`,
    cut: '… [Cut: the rest is not shown.]',
    error: 'Error: ',
  },
  zh: {
    heading: ({ id, row_count }: Result) => `结果 ${id}，共 ${row_count} 行：`,
    rowsCut: (shown: number, all: number) => `[已截断：仅显示 ${all} 行中的前 ${shown} 行。]`,
    cut: '… [已截断：其余内容未显示。]',
    error: '错误：',
  },
};

const ROOM_FOR_NOTE = 80;

export function cutObservation(text: string, language: Language, length = MAX_OBSERVATION_LENGTH): string {
  return clip(text, length, WORDS[language].cut);
}

export function describeFailure({ text }: Failure, language: Language): string {
  return cutObservation(WORDS[language].error + text[language], language);
}

/** As many whole rows as fit, and at least the start of the first. */
export function describeResult(
  result: Result,
  language: Language,
  length = MAX_OBSERVATION_LENGTH,
): { text: string; rowsShown: number } {
  const words = WORDS[language];
  const room = length - ROOM_FOR_NOTE;
  let text = [...result.warnings, words.heading(result), line(headersOf(result))].join('\n');
  let rowsShown = 0;
  for (const row of result.rows.map(line)) {
    if (rowsShown > 0 && text.length + row.length >= room) break;
    text += `\n${row}`;
    rowsShown++;
  }
  const note = rowsShown < result.row_count ? `\n${words.rowsCut(rowsShown, result.row_count)}` : '';
  return { text: cutObservation(text, language, room) + note, rowsShown };
}

/** One line whatever the cells hold, so that a cell cannot pass for another row or for our own words. */
function line(cells: Result['rows'][number]): string {
  return cells
    .map((cell) => (cell === null ? 'NULL' : /[\n\r|]/.test(String(cell)) ? JSON.stringify(cell) : cell))
    .join(' | ');
}
