import { DATES, Exact, findNumbers, YEAR } from '@app/language';
import type { Decimal } from 'decimal.js';
import type { Evidence, Origin } from './evidence.js';
import { type Subject, subjectsIn } from './labels/labels.js';

/** A computed number that a figure may rest on. */
export interface Fact {
  value: Decimal;
  /** The value without its sign, as a float. */
  size: number;
  scale: number;
  unit?: string;
  isCount: boolean;
  /** Typed constants that could stand in this cell in place of a computed value. */
  typed: Decimal[];
  /** What it is about. Few facts are ever asked. */
  subjects: () => Subject[];
  /** What it measures: its column's name, or in a printed line the words before it. */
  name: string;
  /** The same for the other numbers of its result. */
  neighbours: string[];
  /** The first cell of its row, which in a summary names a statistic. */
  rowName: string;
  isPrinted?: boolean;
  source: { result: string; row?: number; column?: string };
}

export interface Facts {
  numbers: Fact[];
  /** Text cells, such as "iPhone 15", that a text may quote whole. */
  labels: string[];
  years: number[];
}

const AROUND_A_NUMBER = /^[\s+$¥￥€£元]*$/;
const PRINTED_NAME = /(\p{L}[^,，;；|:：=]{0,80}?)['" ]*[:：=][ $¥￥€£]*$/u;

export function factsIn(results: Evidence[]): Facts {
  const facts: Facts = { numbers: [], labels: [], years: [] };
  for (const result of results) {
    const subjectsAt = subjectsIn(result, results);
    result.origins.forEach((origin, column) => {
      if (origin.fromData && !origin.mixedUnits) addColumn(facts, result, column, origin, subjectsAt);
    });
    // An aggregate gives one row whatever the data holds.
    if (result.rowCountFromData && result.rowCount !== 1) {
      const value = new Exact(result.rowCount);
      facts.numbers.push({
        value,
        size: result.rowCount,
        scale: 1,
        isCount: true,
        typed: [],
        subjects: () => [],
        name: '',
        neighbours: [],
        rowName: '',
        source: { result: result.id },
      });
    }
  }
  return facts;
}

function addColumn(
  facts: Facts,
  result: Evidence,
  column: number,
  origin: Origin,
  subjectsAt: (row: number, column: number) => Subject[],
): void {
  const neighbours = result.columns.filter(
    (_, at) => at !== column && result.rows.some((cells) => /^-?\d+(\.\d+)?$/.test(String(cells[at]))),
  );
  const printedNames: string[] = [];
  const typed = origin.typed
    .flatMap((constant) =>
      typeof constant === 'number' ? new Exact(constant) : findNumbers(constant).map(({ value }) => value),
    )
    .map((constant) => constant.abs())
    // 0 and 1 are how SQL counts, as in `sum(CASE WHEN … THEN 1 ELSE 0 END)`.
    .filter((constant) => !constant.eq(0) && !constant.eq(1));

  result.rows.forEach((cells, row) => {
    const cell = cells[column];
    const source = { result: result.id, row, column: result.columns[column] };
    const add = (value: Decimal, scale: number, printedName?: string): void => {
      if (printedName) printedNames.push(printedName);
      facts.numbers.push({
        value,
        size: Math.abs(value.toNumber()),
        scale,
        unit: origin.unit,
        isCount: origin.isCount,
        typed,
        subjects: () => subjectsAt(row, column),
        name: printedName || result.columns[column]!,
        neighbours: printedName ? printedNames : neighbours,
        rowName: column > 0 ? String(cells[0]) : '',
        isPrinted: Boolean(printedName),
        source,
      });
    };
    if (typeof cell === 'number') add(new Exact(cell), origin.scale);
    if (typeof cell !== 'string') return;

    const undated = cell.replace(DATES, ' ');
    const numbers = findNumbers(undated);
    const isNumber = numbers.length === 1 && AROUND_A_NUMBER.test(cell.replace(numbers[0]!.text, ''));
    // The numbers in a stored text are part of a name. Those in a text that the code put together were computed.
    const isComposed = origin.typed.length > 0 || /^[[{]/.test(cell);
    if (isNumber || isComposed) {
      numbers.forEach(({ value, multiplier, offset }, at) => {
        const from = at > 0 ? numbers[at - 1]!.offset + numbers[at - 1]!.text.length : 0;
        const name = PRINTED_NAME.exec(undated.slice(from, offset))?.[1];
        add(value, multiplier === 1 ? origin.scale : multiplier, name);
      });
    }
    const holdsTyped = numbers.some(({ value }) => typed.some((constant) => constant.eq(value.abs())));
    if (!isNumber && !holdsTyped) facts.labels.push(cell);
    for (const [date] of cell.matchAll(DATES)) facts.years.push(...(date.match(YEAR) ?? []).map(Number));
  });
}
