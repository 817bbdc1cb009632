import { cellAddress } from '../grid/area.js';
import type { Grid } from '../grid/grid.js';
import { examples, note } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';
import type { FormattedCells } from './formatted-cells.js';
import type { NumberFormat } from './number-format.js';

interface Placeholder {
  row: number;
  column: number;
  /** The format of a zero. An empty text has none. */
  format?: NumberFormat;
}

/**
 * Libraries that write formulas cannot compute them, and many save 0 or an empty text in place of the result.
 * There are two signs of that: the workbook asks to be calculated when opened, and no formula has another result.
 */
export class FormulaResults {
  private readonly placeholders: Placeholder[] = [];
  private hasOtherResult = false;

  constructor(
    private readonly grid: Grid,
    private readonly cells: FormattedCells,
    private readonly awaitsCalculation: boolean,
  ) {}

  addZero(row: number, column: number, format: NumberFormat): void {
    this.placeholders.push({ row, column, format });
  }

  addEmptyText(row: number, column: number): void {
    this.placeholders.push({ row, column });
  }

  addOther(): void {
    this.hasOtherResult = true;
  }

  /** With both signs the cells stay empty. With one they are believed, with a note. */
  settle(): void {
    const { grid, placeholders } = this;
    const signs = Number(this.awaitsCalculation) + Number(!this.hasOtherResult);
    for (const { row, column, format } of placeholders) {
      if (signs === 2) grid.unsavedFormulas.push({ row, column });
      else if (format) this.cells.set(row, column, 0, format);
    }
    if (signs === 1 && placeholders.length > 0) grid.notes.push(doubtNote(placeholders));
  }
}

function doubtNote(cells: Placeholder[]): ReadingNote {
  const list = examples(cells, ({ row, column }) => cellAddress(row, column));
  return note(
    'doubtful_formulas',
    `Formulas that were saved as 0 or as blank may never have been calculated (${cells.length}): ${list}. To be sure, open the file in Excel or WPS and save it again.`,
    `有 ${cells.length} 个公式保存的结果是 0 或空白，可能从未计算过：${list}。如需确认，请用 Excel 或 WPS 打开文件后重新保存。`,
  );
}
