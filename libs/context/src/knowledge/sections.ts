import { basename } from 'node:path';
import { clip } from '@app/core';

/** A longer section is cut, or it would match every question and fit no budget. */
const MAX_LENGTH = 2000;
const HEADING_LENGTH = 200;

const MARKDOWN = /\.(md|markdown|mdx)$/i;
const TEXT = /\.(txt|rst|adoc)$|^readme$/i;
const NO_PROSE = /^(requirements|constraints|cmakelists|robots|licen[sc]e|copying)\b/i;

export interface Section {
  /** From the document's title down to its own. */
  headings: string[];
  content: string;
}

export function isDocument(path: string): boolean {
  const name = basename(path);
  return MARKDOWN.test(name) || (TEXT.test(name) && !NO_PROSE.test(name));
}

export function sectionsOf(path: string, text: string): Section[] {
  const lines = text.split(/\r\n?|\n/);
  const sections = MARKDOWN.test(path) ? byHeadings(lines) : [{ headings: [], lines }];
  return sections.flatMap(({ headings, lines }) =>
    piecesOf(lines.join('\n')).map((content) => ({ headings, content })),
  );
}

function byHeadings(lines: string[]): { headings: string[]; lines: string[] }[] {
  const sections = [{ headings: [] as string[], lines: [] as string[] }];
  const open: string[] = [];
  const begin = (level: number, heading: string): void => {
    open.length = level - 1;
    open.push(clip(heading.trim(), HEADING_LENGTH));
    sections.push({ headings: open.filter(Boolean), lines: [] });
  };

  let fence: string | undefined;
  for (const line of lines) {
    const current = sections.at(-1)!.lines;
    const marks = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    const hashes = /^ {0,3}(#{1,6})\s(.*)/.exec(line);
    if (fence || marks) {
      fence = fence && marks?.startsWith(fence) && line.trim() === marks ? undefined : (fence ?? marks);
      current.push(line);
    } else if (hashes) begin(hashes[1]!.length, hashes[2]!.replace(/\s#+\s*$/, ''));
    else if (isUnderline(line, current)) begin(line.includes('=') ? 1 : 2, current.pop()!);
    else current.push(line);
  }
  return sections;
}

/** Under one line that stands alone, which keeps out the end of front matter. */
function isUnderline(line: string, above: string[]): boolean {
  return /^(={3,}|-{3,})\s*$/.test(line) && Boolean(above.at(-1)?.trim()) && !above.at(-2)?.trim();
}

/** Cut at a paragraph if one ends late enough, or else at a line, a sentence or a word. */
function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (let start = 0, length; start < text.length; start += length) {
    const window = clip(text.slice(start, start + MAX_LENGTH + 1), MAX_LENGTH, '');
    const ends = ['\n\n', '\n', '。', '. ', ' '].map((mark) => window.lastIndexOf(mark) + mark.length);
    const isLast = start + window.length === text.length;
    length = isLast ? window.length : (ends.find((end) => end > MAX_LENGTH / 3) ?? window.length);
    pieces.push(window.slice(0, length).replace(/^\n+/, '').trimEnd());
  }
  return pieces.filter(Boolean);
}
