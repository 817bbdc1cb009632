import type { Phrase } from '@app/core';
import { examples, note, quoted } from '@app/sheets';
import type { ReadingNote, TableCorrection } from '@app/sheets/reading.contract.js';
import { filledCells, type GridRow } from './find-row.js';

export type Fate = 'leave_out_rows' | 'keep_rows';

const FATES: Record<Fate, Phrase> = {
  leave_out_rows: { en: 'left out', zh: '排除' },
  keep_rows: { en: 'kept as data', zh: '保留为数据' },
};
const QUOTED_CELLS = 4;

function list(rows: GridRow[]): string {
  return examples(rows, (row) => {
    const text = filledCells(row).slice(0, QUOTED_CELLS).join(' | ');
    return text ? `${row.row} ${quoted(text)}` : String(row.row);
  });
}

export function rowsFound(fate: Fate, rows: GridRow[]): ReadingNote {
  return note(
    'carried_over',
    `Rows to be ${FATES[fate].en}, found again by their text: ${list(rows)}.`,
    `按文字内容找到了要${FATES[fate].zh}的行：${list(rows)}。`,
  );
}

export function rowsNotFound(fate: Fate, rows: GridRow[]): ReadingNote {
  return note(
    'not_carried_over',
    `Not included: rows ${FATES[fate].en} in the other file that have no sure match in this one: ${list(rows)}.`,
    `未沿用：原文件中${FATES[fate].zh}的这些行，在本文件中无法确定对应的行：${list(rows)}。`,
  );
}

export function endsAbove(row: GridRow): ReadingNote {
  return note(
    'carried_over',
    `As in the other file, the table is to end above row ${list([row])}.`,
    `与原文件一样，表格将在这一行之前结束：${list([row])}。`,
  );
}

export function endLeftOpen(lastRow: number): ReadingNote {
  return note(
    'not_carried_over',
    `Not included: the last row (${lastRow}), which could cut off rows of this file. Check where the table ends.`,
    `未沿用：结束行（第 ${lastRow} 行），以免漏掉本文件多出的行。请核对表格的结束位置。`,
  );
}

export function tableNotFound({ sheet, range }: TableCorrection): ReadingNote {
  return note(
    'not_carried_over',
    `Not included: the corrections to ${range} of ${quoted(sheet)}. That table's start was not found in this file.`,
    `未沿用：对 ${quoted(sheet)} 中 ${range} 的修正，在本文件中未找到该表格的起始位置。`,
  );
}
