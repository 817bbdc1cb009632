import type { BlockOutput, PrintedTable, PrintSource } from '@app/compute';

const LABEL = /^[ *-]{0,8}(.{1,80}?) ?(?:[:：]| +[-$¥]?\d)/;

export interface Line {
  text: string;
  /** Of each print that wrote a number on it, or of all if there is no number. */
  sources: PrintSource[];
}

export type Printed = Line | { table: PrintedTable; source: PrintSource };

/** What a block printed, in order, as whole lines and tables. Blank lines are dropped. */
export function printedBy({ printed, sources, textIsCut }: BlockOutput): Printed[] {
  const items: Printed[] = [];
  let pieces: { text: string; source: PrintSource }[] = [];
  const endLine = (): void => {
    const text = pieces.map((piece) => piece.text).join('');
    const numbered = pieces.filter((piece) => /\d/.test(piece.text));
    const writers = new Set((numbered.length > 0 ? numbered : pieces).map(({ source }) => source));
    if (text.trim()) items.push({ text: text.trimEnd(), sources: [...writers] });
    pieces = [];
  };

  for (const piece of printed) {
    const source = sources[piece.source]!;
    if ('table' in piece) {
      endLine();
      items.push({ table: piece.table, source });
      continue;
    }
    piece.text.split('\n').forEach((text, at) => {
      if (at > 0) endLine();
      if (text) pieces.push({ text, source });
    });
  }
  // Half a line may end in half a number.
  if (!textIsCut) endLine();
  return items;
}

export const isFromData = ({ sources }: Line): boolean => sources.every(({ fromData }) => fromData);

/** What each line is about, where one print wrote several, as a loop over groups does with "East: 1,200". */
export function labelsOf(lines: Line[]): (string | undefined)[] {
  const writers = lines.map(({ sources }) => sources[0]);
  return lines.map(({ text }, at) => {
    const isRepeated = writers.indexOf(writers[at]) !== writers.lastIndexOf(writers[at]);
    return isRepeated ? LABEL.exec(text)?.[1] : undefined;
  });
}
