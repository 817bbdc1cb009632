import type { CellReader } from '../columns/cell-reader.js';
import { Kind } from '../grid/kind.js';
import { examples, note, quoted } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';
import type { LayoutColumn } from './layout.js';
import { namesThings } from './words.js';

const MAX_LEVELS = 4;
const MIN_BLANK_SHARE = 0.3;
const REMARKS = /备注|说明|标记|\b(notes?|remarks?|comments?|flag|status)\b/i;

/**
 * A pivot table writes a group's label in its first row only. Where the leading columns are plainly like that,
 * the labels are filled down. Where they only might be, a note says so.
 */
export function fillGroupLabels(cells: CellReader, columns: LayoutColumn[], rows: Int32Array): ReadingNote[] {
  const { grid } = cells;
  const isLabel = ({ index, name }: LayoutColumn): boolean => {
    const look = cells.look(rows[0]!, index);
    return (
      look !== 'empty' &&
      look !== 'missing' &&
      (look !== 'number' || namesThings(name)) &&
      !REMARKS.test(name)
    );
  };
  const blanksIn = ({ index }: LayoutColumn): number => {
    const { kinds } = grid.column(index);
    let blanks = 0;
    for (let at = 0; at < rows.length; at++) if (!kinds[rows[at]!]) blanks++;
    return blanks;
  };

  const levels: { column: LayoutColumn; blanks: number }[] = [];
  for (const column of rows.length > 2 ? columns.slice(0, MAX_LEVELS + 1) : []) {
    if (!isLabel(column)) break;
    const blanks = blanksIn(column);
    levels.push({ column, blanks });
    if (blanks === 0) break;
  }
  const groups = levels.slice(0, -1).map(({ column }) => column);
  if (groups.length === 0 || levels.at(-1)!.blanks > 0 || levels[0]!.blanks < rows.length / 10) return [];

  const names = groups.map(({ name }) => name);
  const list = examples(names, quoted);
  const starts = rows.filter((row) => grid.kind(row, groups[0]!.index) !== Kind.Empty);
  const isPlain =
    levels[0]!.blanks >= rows.length * MIN_BLANK_SHARE &&
    starts.length > 1 &&
    new Set(Array.from(starts, (row) => grid.value(row, groups[0]!.index))).size === starts.length &&
    groups.every(({ index }) => starts.every((row) => grid.kind(row, index) !== Kind.Empty));
  if (!isPlain) {
    const en = `Blank cells in ${list} may stand for the label above them. They are left empty.`;
    return [
      {
        ...note('blank_labels', en, `${list} 列的空白单元格可能表示与上一行相同，现按空值读取。`),
        columns: names,
      },
    ];
  }

  for (const { index } of groups) {
    let source = rows[0]!;
    for (const row of rows) {
      if (grid.kind(row, index) !== Kind.Empty) source = row;
      else grid.set(row, index, grid.kind(source, index), grid.value(source, index));
    }
  }
  const en = `${list} names each group in its first row only, so blank cells take the label above them.`;
  return [
    {
      ...note('filled_labels', en, `${list} 列只在每组第一行写了名称，空白单元格已按上方的名称填充。`),
      columns: names,
    },
  ];
}
