/** Counted from zero, with both ends included. */
export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export function columnLetters(column: number): string {
  const letter = String.fromCharCode(65 + (column % 26));
  return column < 26 ? letter : columnLetters(Math.floor(column / 26) - 1) + letter;
}

export function cellAddress(row: number, column: number): string {
  return `${columnLetters(column)}${row + 1}`;
}

export function areaAddress({ top, left, bottom, right }: Area): string {
  return `${cellAddress(top, left)}:${cellAddress(bottom, right)}`;
}

/** Reads `B3`, `B3:F20`, or `B3:F`, whose bottom is Infinity. */
export function parseArea(address: string): Area | undefined {
  const match = /^([A-Z]{1,3})([1-9]\d*)(?::([A-Z]{1,3})([1-9]\d*)?)?$/.exec(
    address.replaceAll('$', '').toUpperCase(),
  );
  if (!match) return undefined;
  const [, left = '', top, right, bottom = right ? Infinity : top] = match;
  const area = {
    top: Number(top) - 1,
    left: columnIndex(left),
    bottom: Number(bottom) - 1,
    right: columnIndex(right ?? left),
  };
  return area.top <= area.bottom && area.left <= area.right ? area : undefined;
}

function columnIndex(letters: string): number {
  return [...letters].reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}
