import type { FileDetail } from '@app/files/files.contract.js';
import type { Note } from '@app/sheets/reading.contract.js';

/** Notes that report an ordinary decision. Any other kind, a new one too, is worth a look. */
const ROUTINE_KINDS = new Set([
  'codes',
  'ditto_marks',
  'encoding',
  'empty_rows',
  'empty_sheets',
  'filler_rows',
  'left_out_rows',
  'merged_cells',
  'percentages',
  'repeated_header',
  'rounded_noise',
  'text_above',
  'text_after',
  'text_inside',
  'total_rows',
  'totals_agree',
  'trimmed',
]);

export const isDoubt = ({ kind }: Note): boolean => !ROUTINE_KINDS.has(kind);

export function countDoubts({ notes, tables }: FileDetail): number {
  return [...notes, ...tables.flatMap((table) => table.notes)].filter(isDoubt).length;
}
