import type { Grid } from '../grid/grid.js';
import { Kind } from '../grid/kind.js';
import { examples, note, quoted } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';
import type { LayoutColumn } from './layout.js';

const DITTO = /^(〃|同上|ditto|-do-)$/i;
const MAX_BYTES = 6;
/** A longer table was not typed by hand. */
const MAX_ROWS = 5_000;

/** Writes the value above in the place of 同上 or a ditto mark. */
export function fillDittoMarks(grid: Grid, columns: LayoutColumn[], rows: Int32Array): ReadingNote[] {
  if (rows.length > MAX_ROWS) return [];
  const { offsets } = grid.texts;
  const names = new Set<string>();
  for (const { index, name } of columns) {
    const { kinds, values } = grid.column(index);
    for (let at = 1; at < rows.length; at++) {
      const [row, above] = [rows[at]!, rows[at - 1]!];
      if (kinds[row] !== Kind.Text || !kinds[above]) continue;
      const id = values[row]!;
      if (offsets[id + 1]! - offsets[id]! > MAX_BYTES || !DITTO.test(grid.texts.text(id))) continue;
      grid.set(row, index, kinds[above], values[above]!);
      names.add(name);
    }
  }
  if (names.size === 0) return [];
  const list = examples(names, quoted);
  const en = `Ditto marks in ${list} take the value above them.`;
  return [
    { ...note('ditto_marks', en, `${list} 列中的“同上”或“〃”已按上一行的值填充。`), columns: [...names] },
  ];
}
