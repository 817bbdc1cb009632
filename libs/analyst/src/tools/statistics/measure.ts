import { type Phrase, sqlName } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import { withUnit } from '../../analyst.contract.js';
import type { CatalogColumn } from '../../catalog.js';
import { isLabel } from '../../column-roles.js';
import { escapeMarkdown, formatChange, formatNumber, formatValue } from '../../markdown.js';
import { findColumn } from '../../selection/select.js';
import type { Aggregate, StatisticsInput } from '../../tools.contract.js';
import { quoted } from '../../wording.js';
import { type Amount, counted, signed, unsuitable } from './reply.js';
import { isTimeColumn } from './timeline.js';

const LISTED_COLUMNS = 30;
const YUAN = /^[千万亿]?[美欧港日]?元$/;

const TITLES: Record<Aggregate, (name: string) => Phrase> = {
  sum: (name) => ({ en: `Total ${name}`, zh: `${name}合计` }),
  mean: (name) => ({ en: `Average ${name}`, zh: `${name}的平均值` }),
  count: (name) => ({ en: `Count of ${name}`, zh: `${name}的个数` }),
  max: (name) => ({ en: `Highest ${name}`, zh: `${name}的最大值` }),
  min: (name) => ({ en: `Lowest ${name}`, zh: `${name}的最小值` }),
};

/** What is computed for each period or group. With no column, it is the count of rows. */
export class Measure {
  constructor(
    readonly aggregate: Aggregate,
    readonly column: CatalogColumn | undefined,
  ) {}

  /** What one row gives. */
  get cellSql(): string {
    return this.column ? sqlName(this.column.name) : '1';
  }

  get unit(): string | undefined {
    return this.source?.unit;
  }

  /** Plain text. */
  get title(): Phrase {
    if (!this.column) return { en: 'Number of rows', zh: '记录数' };
    return TITLES[this.aggregate](withUnit(this.column.name, this.unit));
  }

  get markdownTitle(): Phrase {
    return { en: escapeMarkdown(this.title.en), zh: escapeMarkdown(this.title.zh) };
  }

  cell(value: Amount | null): string {
    return value === null ? '' : formatValue(value, this.source);
  }

  changeCell(change: Amount | null): string {
    return change === null ? '' : signed(formatChange(change, this.source));
  }

  /** For a sentence. Other units stay in the title alone, since "5 m" would read as millions. */
  amount(value: Amount): string {
    return this.cell(value) + this.currency;
  }

  change(change: Amount): string {
    return this.changeCell(change) + this.currency;
  }

  emptyNote(empty: number): Phrase | false {
    if (!this.column || empty === 0) return false;
    const name = quoted(this.column.name);
    return {
      en: `Left out: ${counted(empty, 'empty cell')} in ${name}.`,
      zh: `${name}有 ${formatNumber(empty)} 个空单元格，未参与计算。`,
    };
  }

  /** The column whose unit the measure has. */
  private get source(): CatalogColumn | undefined {
    return this.aggregate === 'count' ? undefined : this.column;
  }

  private get currency(): string {
    return this.unit && YUAN.test(this.unit) ? ` ${this.unit}` : '';
  }
}

/** The columns whose numbers are quantities, and not ids or periods. */
export function quantities(columns: Column[]): Column[] {
  return columns.filter((column) => column.type === 'number' && !isLabel(column) && !isTimeColumn(column));
}

export function chooseMeasure({ value, aggregate }: StatisticsInput, columns: Column[]): Measure {
  if (aggregate === 'count') return new Measure(aggregate, value ? findColumn(value, columns) : undefined);
  if (value) return new Measure(aggregate, numberColumn(value, columns));

  const candidates = quantities(columns);
  if (candidates.length === 1) return new Measure(aggregate, candidates[0]);
  throw unsuitable({
    en: `Name the column to measure in "value", or count rows with the aggregate "count". Number columns: ${namesOf(candidates) || 'none'}.`,
    zh: `请用 value 指明要统计的列，或把 aggregate 设为 count 以统计行数。数值列：${namesOf(candidates) || '无'}。`,
  });
}

export function numberColumn(wanted: string, columns: Column[]): Column {
  const column = findColumn(wanted, columns);
  if (column.type === 'number') return column;
  throw unsuitable({
    en: `${column.name} is a ${column.type} column, and this needs numbers.`,
    zh: `${column.name} 是 ${column.type} 类型的列，而这项计算需要数值。`,
  });
}

export function namesOf(columns: Column[]): string {
  return columns
    .slice(0, LISTED_COLUMNS)
    .map(({ name }) => name)
    .join(', ');
}
