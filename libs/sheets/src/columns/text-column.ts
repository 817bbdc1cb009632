import { Kind } from '../grid/kind.js';
import type { ColumnCells } from './column-cells.js';
import { differentIds } from './different-values.js';
import { digitsOf } from './number-text.js';
import { type Remark, remarkOn } from './remarks.js';
import type { TypedValues } from './typed-column.js';

const MAX_LABELS = 1000;

/** Every cell as it was written. */
export function textColumn(cells: ColumnCells, remarks: Remark[] = []): TypedValues {
  const ids = idsOf(cells, new Int32Array(cells.length));
  return {
    values: { form: 'text', ids, texts: cells.texts },
    remarks: [...remarks, ...similarLabels(cells, ids)],
  };
}

function idsOf(cells: ColumnCells, ids: Int32Array): Int32Array {
  const { kinds, values, texts } = cells;
  for (let at = 0; at < ids.length; at++) {
    const kind = kinds[at];
    if (kind === Kind.Text) ids[at] = values[at]!;
    else if (kind === Kind.Empty) ids[at] = -1;
    else ids[at] = texts.add(kind === Kind.Number ? digitsOf(values[at]!) : cells.text(at));
  }
  return ids;
}

function similarLabels({ texts }: ColumnCells, ids: Int32Array): Remark[] {
  const different = differentIds(ids, texts, MAX_LABELS + 1);
  if (different.length > MAX_LABELS) return [];

  const spellings = new Map<string, string[]>();
  for (const label of Array.from(different, (id) => texts.text(id))) {
    const key = label
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\s|[.。]$/g, '');
    spellings.set(key, [...(spellings.get(key) ?? []), label]);
  }
  return remarkOn('similar_labels', ...[...spellings.values()].filter(({ length }) => length > 1).flat());
}
