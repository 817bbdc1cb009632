import { examples, note, quoted } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';

const REMARKS = {
  empty_markers: { en: 'Markers for a missing value are read as empty', zh: '表示缺失的标记按空值读取' },
  error_cells: { en: 'Error cells are read as empty', zh: '错误值单元格按空值读取' },
  mixed_types: {
    en: 'Columns whose values are not all of one type, currency or spelling are kept as text, and cannot be summed or ordered as they are',
    zh: '以下列中各值的类型、币种或写法不一致，按文本保留，不能直接求和或排序',
  },
  similar_labels: {
    en: 'Values that differ only in case, width, spaces or a final point are kept apart, and form separate groups',
    zh: '仅大小写、全半角、空格或末尾句点不同的值未作合并，分组时会分开统计',
  },
  codes: {
    en: 'Codes are kept as text, with every digit and leading zero',
    zh: '编号按文本保留，位数和前导零不变',
  },
  percentages: {
    en: 'Percentages are stored as fractions, 12% as 0.12',
    zh: '百分比按小数保存，如 12% 存为 0.12',
  },
  decimal_comma: {
    en: 'A comma is read as the decimal mark, and a point as a thousands separator',
    zh: '逗号按小数点读取，圆点按千位分隔符读取',
  },
  decimal_point: {
    en: 'A point is read as the decimal mark and a comma as a thousands separator, though the reverse would fit too',
    zh: '圆点按小数点读取，逗号按千位分隔符读取（反过来也说得通）',
  },
  rounded_noise: {
    en: 'Floating-point noise is rounded away, as in 0.30000000000000004 for 0.3',
    zh: '已消除浮点误差，如 0.30000000000000004 按 0.3 读取',
  },
  month_first: {
    en: 'Day and month cannot be told apart, and the month is taken to come first',
    zh: '无法区分日和月，按月在前读取',
  },
  day_first: {
    en: 'Day and month cannot be told apart, and the day is taken to come first',
    zh: '无法区分日和月，按日在前读取',
  },
  short_years: { en: 'Two-digit years are read as 1950 to 2049', zh: '两位数年份按 1950 至 2049 年读取' },
  one_time_zone: {
    en: 'Times are kept as written, without their time zone',
    zh: '时间按原样保留，不含时区',
  },
  many_time_zones: {
    en: 'Times in several zones are converted to UTC',
    zh: '多个时区的时间已统一换算为 UTC',
  },
};

/** What was decided about one column, with cells that show it. */
export interface Remark {
  kind: keyof typeof REMARKS;
  cells: unknown[];
}

export function remarkOn(kind: Remark['kind'], cells: unknown[]): Remark[] {
  return cells.length > 0 ? [{ kind, cells }] : [];
}

/** One note for each kind of remark, so that a wide table does not bury its reader. */
export function columnNotes(columns: { name: string; remarks: Remark[] }[]): ReadingNote[] {
  const all = columns.flatMap(({ name, remarks }) => remarks.map((remark) => ({ name, ...remark })));
  return Object.entries(REMARKS).flatMap(([kind, { en, zh }]) => {
    const found = all.filter((remark) => remark.kind === kind);
    const list = examples(found, ({ name, cells }) => `${name} (${examples(cells, quoted)})`);
    return found.length > 0 ? [note(kind, `${en}: ${list}.`, `${zh}：${list}。`)] : [];
  });
}
