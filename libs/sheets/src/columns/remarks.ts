import { examples, note, quoted } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';

const REMARKS = {
  empty_markers: { en: 'Markers for a missing value are read as empty', zh: '表示缺失的标记按空值读取' },
  error_cells: { en: 'Error cells are read as empty', zh: '错误值单元格按空值读取' },
  stray_cells: {
    en: "Cells that do not fit their column's type are read as empty, and count in no sum",
    zh: '与所在列类型不符的单元格按空值读取，不计入任何合计',
  },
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
  rounded_codes: {
    en: 'Codes were saved in scientific notation and have lost their last digits, so different ones may look the same. Export them again as text',
    zh: '编号在文件中被存成了科学计数法，末尾数字已丢失，不同的编号可能看起来相同，请按文本重新导出',
  },
  percentages: {
    en: 'Percentages are stored as fractions, 12% as 0.12',
    zh: '百分比按小数保存，如 12% 存为 0.12',
  },
  bare_percentages: {
    en: 'Among percentages, a number with no percent sign is taken as it is, so 8 counts as 800%',
    zh: '百分比列中没有百分号的数字按原值读取，如 8 相当于 800%',
  },
  multipliers: {
    en: 'Numbers written with 万, 亿, k or M are multiplied out',
    zh: '带 万、亿、k、M 的数字已换算成完整数值',
  },
  debits_negative: {
    en: 'As on a bank statement, amounts marked CR are read as positive and those marked DR as negative. A ledger may mean the reverse',
    zh: '按银行对账单的惯例，标有 CR 的金额读作正数，标有 DR 的读作负数；会计账簿的含义可能相反',
  },
  credits_negative: {
    en: 'As on a card statement, amounts marked CR are read as negative, and those with no mark as they stand',
    zh: '按信用卡账单的惯例，标有 CR 的金额读作负数，没有标记的按原值读取',
  },
  credit_or_crore: {
    en: 'Amounts marked Cr are kept as text, since that may mean a credit or a crore (ten million)',
    zh: '标有 Cr 的金额可能表示贷方，也可能表示 crore（一千万），按文本保留',
  },
  mixed_currencies: {
    en: 'Amounts are shown in several currencies, so their sum means nothing',
    zh: '金额的币种不止一种，直接求和没有意义',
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
  numbers_as_dates: {
    en: "Numbers are read as dates: 20250301 by its digits, and 45717 as Excel's count of days since 1900",
    zh: '数字已按日期读取：20250301 按年月日，45717 按 Excel 自 1900 年起的天数',
  },
  partial_dates: {
    en: 'Dates that lack a year or a day are kept as text, so they may not sort in the order of time',
    zh: '缺少年份或具体日子的日期按文本保留，排序时不一定按时间先后',
  },
  unread_dates: {
    en: 'Values that are no single day in a known spelling are kept as text, so they may not sort in the order of time',
    zh: '无法识别为具体某一天的值按文本保留，排序时不一定按时间先后',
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

const MAX_EXAMPLES = 6;

/** What was decided about one column, with cells that show it. */
export interface Remark {
  kind: keyof typeof REMARKS;
  cells: string[];
  /** How many cells it concerns, where that matters. */
  count?: number;
}

export function remarkOn(kind: Remark['kind'], ...found: (string | undefined)[]): Remark[] {
  const cells = found.filter((cell) => cell !== undefined);
  return cells.length > 0 ? [{ kind, cells }] : [];
}

/** Counts cells, and keeps the first few different ones. */
export class Examples {
  count = 0;
  readonly cells = new Set<string>();

  add(text: string): void {
    this.count++;
    if (this.cells.size < MAX_EXAMPLES) this.cells.add(text);
  }

  as(kind: Remark['kind']): Remark[] {
    return this.count > 0 ? [{ kind, cells: [...this.cells], count: this.count }] : [];
  }
}

/** One note for each kind of remark, so that a wide table does not bury its reader. */
export function columnNotes(columns: { name: string; remarks: Remark[] }[]): ReadingNote[] {
  const all = columns.flatMap(({ name, remarks }) => remarks.map((remark) => ({ name, ...remark })));
  return Object.entries(REMARKS).flatMap(([kind, { en, zh }]) => {
    const found = all.filter((remark) => remark.kind === kind);
    if (found.length === 0) return [];
    const list = examples(
      found,
      ({ name, cells, count }) => `${name} (${count ? `${count} × ` : ''}${examples(cells, quoted)})`,
    );
    return { ...note(kind, `${en}: ${list}.`, `${zh}：${list}。`), columns: found.map(({ name }) => name) };
  });
}
