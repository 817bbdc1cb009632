import { Kind } from '../grid/kind.js';
import { type ColumnCells, Misfits, oncePerText } from './column-cells.js';
import type { Attempt } from './typed-column.js';

// Only true and false suggest this type. The other spellings serve a column that the user says has it.
const SPELLINGS = [/^(false|no|n|0|否)$/i, /^(true|yes|y|1|是)$/i];

const truthOf = (text: string): number => SPELLINGS.findIndex((spelling) => spelling.test(text));

export function booleanColumn(cells: ColumnCells): Attempt {
  const { kinds, values } = cells;
  const numbers = new Float64Array(cells.length).fill(NaN);
  const misfits = new Misfits();
  const truthOfText = oncePerText(cells.texts, truthOf);
  let fitting = 0;

  for (let at = 0; at < kinds.length; at++) {
    const kind = kinds[at]!;
    if (kind === Kind.Empty) continue;
    const truth =
      kind === Kind.Boolean
        ? values[at]!
        : kind === Kind.Text
          ? truthOfText(values[at]!)
          : truthOf(cells.text(at));
    if (truth < 0) {
      misfits.add(cells.text(at), kind);
    } else {
      numbers[at] = truth;
      fitting++;
    }
  }
  return { values: { form: 'boolean', numbers }, remarks: [], fitting, misfits };
}
