import { Kind } from '../grid/kind.js';
import type { ColumnCells } from './column-cells.js';
import { digitsOf } from './number-text.js';
import { type Remark, remarkOn } from './remarks.js';
import type { TypedValues } from './typed-column.js';

const MAX_LABELS = 1000;

/** Every cell as it was written. */
export function textColumn(cells: ColumnCells, remarks: Remark[] = []): TypedValues {
  const { kinds, values, texts } = cells;
  const ids = new Int32Array(cells.length);
  for (let at = 0; at < ids.length; at++) {
    const kind = kinds[at];
    if (kind === Kind.Empty) ids[at] = -1;
    else if (kind === Kind.Text) ids[at] = values[at]!;
    else ids[at] = texts.add(kind === Kind.Number ? digitsOf(values[at]!) : cells.text(at));
  }
  return { values: { form: 'text', ids, texts }, remarks: [...remarks, ...similarLabels(cells, ids)] };
}

function similarLabels({ texts }: ColumnCells, ids: Int32Array): Remark[] {
  const different = new Set<number>();
  for (let at = 0; at < ids.length; at++) if (different.add(ids[at]!).size > MAX_LABELS) return [];
  different.delete(-1);

  const spellings = new Map<string, string[]>();
  for (const label of [...different].map((id) => texts.text(id))) {
    const key = label
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\s|[.。]$/g, '');
    spellings.set(key, [...(spellings.get(key) ?? []), label]);
  }
  return remarkOn('similar_labels', ...[...spellings.values()].filter(({ length }) => length > 1).flat());
}
