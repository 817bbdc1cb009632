import { clip } from '@app/core';
import { columnLetters } from '../grid/area.js';
import { examples, note, quoted } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';
import { type Block, columnsIn } from './blocks.js';
import { isUnitsRow } from './header.js';
import type { LayoutColumn } from './layout.js';
import type { Merges } from './merges.js';
import { readUnit, unitOfHeader } from './units.js';

const MAX_NAME_LENGTH = 200;
/** Where the stored table keeps each row's place in the sheet. */
const RESERVED = '__row';

export function nameColumns(block: Block, merges: Merges): { columns: LayoutColumn[]; notes: ReadingNote[] } {
  const { region, area, headerRows } = block;
  const indexes = columnsIn(region, area.top, area.bottom);
  const lastRow = area.top + headerRows - 1;
  const hasUnitsRow = headerRows > 1 && isUnitsRow(region, lastRow);
  const levels = levelsOf(block, merges, indexes, hasUnitsRow ? lastRow - 1 : lastRow);

  const written = indexes.map((index, at) => {
    const under = hasUnitsRow
      ? tidy(region.grid.text(lastRow, index)).replace(/^[([（]|[)\]）]$|^[-–—/]$/g, '')
      : '';
    const name = levels[at]!.join(' / ');
    const suffix = under && under !== levels[at]!.at(-1) ? `(${under})` : '';
    return {
      name: clip(`${name} ${suffix}`.trim(), MAX_NAME_LENGTH),
      unit: readUnit(under) ?? unitOfHeader(levels[at]!),
    };
  });
  const names = uniqueNames(written.map(({ name }, at) => name || `column_${columnLetters(indexes[at]!)}`));
  const columns = indexes.map((index, at) => ({ index, name: names[at]!, unit: written[at]!.unit }));
  const renamed = names.filter((name, at) => name !== written[at]!.name);
  return { columns, notes: headerRows === 0 ? [NO_HEADER] : renamedNotes(renamed) };
}

/** Each column's names from the top down. A group's name reaches over its merge, or else over the blanks after it. */
function levelsOf({ region, area }: Block, merges: Merges, indexes: number[], lastRow: number): string[][] {
  const { grid } = region;
  const levels = indexes.map((): string[] => []);
  const opensGroup = indexes.map(() => false);
  const isNamedBelow = (row: number, column: number): boolean =>
    row < lastRow && (grid.text(row + 1, column) !== '' || isNamedBelow(row + 1, column));

  for (let row = area.top; row <= lastRow; row++) {
    const usesMerges = indexes.some((column) => merges.width(row, column) > 1);
    let group = { text: '', right: -1 };
    indexes.forEach((column, at) => {
      const text = tidy(grid.text(row, column));
      if (text) {
        const reachesOn =
          !usesMerges && isNamedBelow(row, column) && tidy(grid.text(row + 1, column)) !== text;
        group = { text, right: reachesOn ? Infinity : column + merges.width(row, column) - 1 };
      } else if (opensGroup[at] || (group.right === Infinity && !isNamedBelow(row, column))) group.right = -1;
      opensGroup[at] ||= text !== '';
      if (column <= group.right && levels[at]!.at(-1) !== group.text) levels[at]!.push(group.text);
    });
  }
  return levels;
}

/** Line breaks go, and so do the spaces that stretch 姓 名 across its cell. */
function tidy(text: string): string {
  const stretched = /^(\p{Script=Han}\s+)+\p{Script=Han}$/u.test(text);
  return text
    .replace(stretched ? /\s+/g : /(?<=\p{Script=Han})[\r\n]+(?=[\p{Script=Han}(（])/gu, '')
    .replace(/\s+/g, ' ');
}

/** A repeat gets `_2`, `_3`…, but never a name that another column has in the file. */
function uniqueNames(names: string[]): string[] {
  const taken = new Set([RESERVED, ...names.map((name) => name.toLowerCase())]);
  const counts = new Map([[RESERVED, 1]]);
  return names.map((name) => {
    const key = name.toLowerCase();
    let count = (counts.get(key) ?? 0) + 1;
    while (count > 1 && taken.has(`${key}_${count}`)) count++;
    counts.set(key, count);
    return count > 1 ? `${name}_${count}` : name;
  });
}

function renamedNotes(names: string[]): ReadingNote[] {
  if (names.length === 0) return [];
  const list = examples(names, quoted);
  const en = `Columns with a blank or repeated header are named ${list}.`;
  return [{ ...note('renamed_columns', en, `表头为空或重复的列已命名为 ${list}。`), columns: names }];
}

const NO_HEADER = note(
  'no_header',
  'The table has no header: its first row is counted as data, and the columns are named by their letters.',
  '表格没有表头：第一行按数据计入，各列以列号命名。',
);
