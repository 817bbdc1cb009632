/** Rows and columns count from 1, as in a spreadsheet. An open range has Infinity as its bottom. */
export interface Range {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

const MAX_LISTED_ROWS = 10_000;

export function columnLetters(column: number): string {
  const letter = String.fromCharCode(65 + ((column - 1) % 26));
  return column <= 26 ? letter : columnLetters(Math.floor((column - 1) / 26)) + letter;
}

const columnNumber = (letters: string): number =>
  [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);

/** Reads A3:F20 or A3:F, also in lower case, with dollar signs, or as a Chinese keyboard types it. */
export function parseRange(text: string): Range | undefined {
  const plain = text.normalize('NFKC').replace(/[\s$]/g, '').toUpperCase();
  const [, left, top, right, bottom] =
    /^([A-Z]{1,3})([1-9]\d{0,7}):([A-Z]{1,3})([1-9]\d{0,7})?$/.exec(plain) ?? [];
  if (!left || !right) return undefined;
  const range = {
    top: Number(top),
    left: columnNumber(left),
    bottom: Number(bottom ?? Infinity),
    right: columnNumber(right),
  };
  return range.top <= range.bottom && range.left <= range.right ? range : undefined;
}

export function formatRange({ top, left, bottom, right }: Range): string {
  return `${columnLetters(left)}${top}:${columnLetters(right)}${bottom === Infinity ? '' : bottom}`;
}

export function overlap(a: Range | undefined, b: Range | undefined): boolean {
  return !!a && !!b && a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right;
}

/** Reads a list such as `5, 9-12`. */
export function parseRows(text: string): number[] | undefined {
  const rows = new Set<number>();
  const parts = text
    .normalize('NFKC')
    .replace(/\s*[-–~]\s*/g, '-')
    .split(/[\s,;、]+/);
  for (const part of parts.filter(Boolean)) {
    const [, first, last = first] = /^([1-9]\d{0,7})(?:-(\d{1,8}))?$/.exec(part) ?? [];
    const count = Number(last) - Number(first) + 1;
    if (!(count > 0 && rows.size + count <= MAX_LISTED_ROWS)) return undefined;
    for (let row = Number(first); row <= Number(last); row++) rows.add(row);
  }
  return [...rows];
}

export function formatRows(rows: number[] = []): string {
  const runs: [number, number][] = [];
  for (const row of rows.toSorted((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run && row <= run[1] + 1) run[1] = row;
    else runs.push([row, row]);
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(', ');
}
