import { clip } from '@app/core';

const LEAD = 30;
const LENGTH = 160;

/** One line of a message from shortly before `word`, without Markdown's marks. */
export function excerpt(content: string, word: string): string {
  const line = content
    .replace(/\*\*|`|^#+ |:?-{3,}:?/gm, '')
    .replace(/[\s|]+/g, ' ')
    .trim();
  const start = line.toLowerCase().indexOf(word.toLowerCase()) - LEAD;
  return clip(start > 0 ? `…${line.slice(start).replace(/^[\uDC00-\uDFFF]/, '')}` : line, LENGTH);
}
