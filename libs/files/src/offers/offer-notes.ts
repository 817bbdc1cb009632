import type { Phrase } from '@app/core';
import { examples, note, quoted } from '@app/sheets';
import type {
  ColumnCorrection,
  Encoding,
  ReadingNote,
  TableCorrection,
} from '@app/sheets/reading.contract.js';
import { filledCells, type GridRow } from './find-row.js';

export type Fate = 'leave_out_rows' | 'keep_rows';
type Way = NonNullable<ColumnCorrection[keyof ColumnCorrection]>;

const FATES: Record<Fate, Phrase> = {
  leave_out_rows: { en: 'left out', zh: '排除' },
  keep_rows: { en: 'kept as data', zh: '保留为数据' },
};
const WAYS: Record<Way, Phrase> = {
  text: { en: 'as text', zh: '文本' },
  number: { en: 'as numbers', zh: '数字' },
  date: { en: 'as dates', zh: '日期' },
  datetime: { en: 'as dates with times', zh: '日期时间' },
  time: { en: 'as times', zh: '时间' },
  boolean: { en: 'as yes or no', zh: '“是/否”' },
  day_first: { en: 'with the day first', zh: '日在前的顺序' },
  month_first: { en: 'with the month first', zh: '月在前的顺序' },
};
const QUOTED_CELLS = 4;

const change = (en: string, zh: string): ReadingNote => note('carried_over', en, zh);
const loss = (en: string, zh: string): ReadingNote => note('not_carried_over', en, zh);

export const isChange = ({ kind }: ReadingNote): boolean => kind === 'carried_over';

function rowText(row: GridRow): string {
  const text = filledCells(row).slice(0, QUOTED_CELLS).join(' | ');
  return text ? `${row.row} ${quoted(text)}` : String(row.row);
}

export function readAs(encoding: Encoding): ReadingNote {
  const name = encoding.toUpperCase();
  return change(`Read the text as ${name}.`, `按 ${name} 编码读取文字。`);
}

export function tableAt({ sheet, range }: TableCorrection, headerRows: number): ReadingNote {
  const [start] = range.split(':');
  const place = /\d$/.test(range)
    ? { en: `at ${range}`, zh: `位于 ${range}` }
    : { en: `from ${start}`, zh: `从 ${start} 开始` };
  const header =
    headerRows === 0
      ? { en: 'no header', zh: '没有表头' }
      : { en: `${headerRows} header ${headerRows === 1 ? 'row' : 'rows'}`, zh: `表头 ${headerRows} 行` };
  return change(
    `Read a table ${place.en} of ${quoted(sheet)}, with ${header.en}.`,
    `${quoted(sheet)} 中的表格${place.zh}，${header.zh}。`,
  );
}

export function columnAs(letter: string, name: string, way: Way): ReadingNote {
  return change(
    `Read column ${letter} ${quoted(name)} ${WAYS[way].en}.`,
    `${letter} 列 ${quoted(name)} 按${WAYS[way].zh}读取。`,
  );
}

/** Names every row, since the user is asked to agree to each. */
export function rowsFound(fate: Fate, rows: GridRow[]): ReadingNote {
  const list = rows.map(rowText).join(', ');
  return change(`Rows to be ${FATES[fate].en}: ${list}.`, `要${FATES[fate].zh}的行：${list}。`);
}

export function rowsNotFound(fate: Fate, rows: GridRow[]): ReadingNote {
  const list = examples(rows, rowText);
  return loss(
    `These rows were ${FATES[fate].en} in the other file, and have no sure match in this one: ${list}.`,
    `原文件中${FATES[fate].zh}的这些行，在本文件中无法确定对应的行，未沿用：${list}。`,
  );
}

export function endLeftOpen(lastRow: number): ReadingNote {
  return loss(
    `The other file's table ended at row ${lastRow}, which could cut off rows of this one. Check where it ends.`,
    `原文件的表格到第 ${lastRow} 行结束，为免漏掉本文件的数据，未沿用。请核对表格的结束位置。`,
  );
}

export function tableNotFound({ sheet, range }: TableCorrection): ReadingNote {
  return loss(
    `The table that you corrected at ${range} of ${quoted(sheet)} was not found in this file.`,
    `你修正过的表格（${quoted(sheet)} 中的 ${range}）在本文件中未找到，未沿用。`,
  );
}
