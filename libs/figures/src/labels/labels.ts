import { MONTH_NAMES, RECENT_YEAR } from '@app/language';
import type { Cell, Evidence } from '../evidence.js';

/** One respect in which a number is about something: it is 华东's, among the regions. */
export interface Subject {
  own: string[];
  /** Every label of that kind, its own among them. */
  family: Set<string>;
  /** Set for a value that every row repeats, such as a grand total. No label is wrong for it. */
  isShared?: boolean;
}

const IS_YEAR = new RegExp(`^${RECENT_YEAR}$`);
const IS_PERIOD = /^\d{4}-\d\d(?:-\d\d)?(?: 00:00:00)?$/;
// A total stands beside any of its parts, and the rest are everyday words.
const NO_LABEL = /^(?:(?:grand |sub)?total|all|overall|others?|whole|rest|[合总小]计|全部|总体|其[他它余])$/i;
const MONTH_COLUMN = /^(?:(?:order_|sales?_)?month(?:_?(?:no|num|number)|\(.*\))?|月份?)$/i;
const QUARTER_COLUMN = /^(?:q|qtr|quarter(?:\(.*\))?|季度)$/i;
const MAX_LABEL_LENGTH = 80;

/** Gives the subjects of each cell in a result: its row's labels, and what the query filtered it by. */
export function subjectsIn(result: Evidence, all: Evidence[]): (row: number, column: number) => Subject[] {
  const domains = all.flatMap((one) => one.domains ?? []);
  const relatives = (labels: string[]): Set<string> => {
    const wanted = new Set(labels);
    const related = domains.filter((domain) => domain.some((value) => wanted.has(value)));
    return new Set([...labels, ...related.flat()].filter(isLabel));
  };

  const labelColumns = result.columns
    .map((name, column) => labelsOf(result.rows.map((cells) => periodNamed(name, cells[column] ?? null))))
    .filter((labels) => labels.some(Boolean))
    .map((labels) => ({ labels, family: relatives(labels.filter((label) => label !== undefined)) }));
  const filters = result.origins.map(({ filters = [] }) =>
    filters.filter(isLabel).map((value) => ({ value, family: relatives([value]) })),
  );
  const isShared = result.columns.map(
    (_, column) =>
      result.rows.length > 1 && result.rows.every((row) => row[column] === result.rows[0]![column]),
  );

  return (row, column) => {
    const inRow = labelColumns.flatMap(({ labels }) => labels[row] ?? []);
    const tested = filters[column]!.map(({ value }) => value);
    const byRow = labelColumns.flatMap(({ labels, family }): Subject[] => {
      const label = labels[row];
      if (label === undefined) return [];
      return [
        {
          own: [...new Set([label, ...inRow, ...tested.filter((one) => !labels.includes(one))])],
          family,
          isShared: isShared[column],
        },
      ];
    });
    const byFilter = filters[column]!.map(({ value, family }) => ({
      own: [...new Set([value, ...tested, ...inRow.filter((one) => isFromData(result, row, one))])],
      family,
    }));
    return [...byRow, ...byFilter];
  };
}

/** In `SELECT '华南', sum(x) … WHERE 区域 = '华东'`, the typed label is itself the mistake. */
function isFromData({ rows, origins }: Evidence, row: number, label: string): boolean {
  return origins[rows[row]!.indexOf(label)]?.fromData ?? true;
}

/** `month(date)` gives 8, where a report says August. */
function periodNamed(column: string, cell: Cell): Cell {
  const number = /^\d\d?$/.test(String(cell)) ? Number(cell) : 0;
  if (number >= 1 && number <= 4 && QUARTER_COLUMN.test(column)) return `Q${number}`;
  if (number < 1 || number > 12 || !MONTH_COLUMN.test(column)) return cell;
  return column.includes('月') ? `${number}月` : MONTH_NAMES[number - 1]!;
}

function labelsOf(cells: Cell[]): (string | undefined)[] {
  const texts = cells.map((cell) => (cell === null ? '' : String(cell)));
  const filled = texts.filter(Boolean);
  if (filled.every((text) => IS_YEAR.test(text))) return texts.map((text) => text || undefined);
  const areMonths = filled.every((text) => /^\d{4}-\d\d-01(?: 00:00:00)?$/.test(text));
  return texts.map((text, row) => {
    if (typeof cells[row] !== 'string' || !isLabel(text)) return undefined;
    return areMonths ? text.slice(0, 'yyyy-mm'.length) : text;
  });
}

function isLabel(text: string): boolean {
  if (IS_PERIOD.test(text) || IS_YEAR.test(text)) return true;
  return /\p{L}/u.test(text) && text.length <= MAX_LABEL_LENGTH && !NO_LABEL.test(text);
}
