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
  /** The names of its result's other columns of numbers. */
  neighbours: string[];
  source: { result: string; row?: number; column?: string };
}

export interface Facts {
  numbers: Fact[];
  /** Text cells, such as "iPhone 15", that a text may quote whole. */
  labels: string[];
  years: number[];
}

const AROUND_A_NUMBER = /^[\s+$¥￥€£元]*$/;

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
        neighbours: [],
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
    const add = (value: Decimal, scale: number): void => {
      facts.numbers.push({
        value,
        size: Math.abs(value.toNumber()),
        scale,
        unit: origin.unit,
        isCount: origin.isCount,
        typed,
        subjects: () => subjectsAt(row, column),
        neighbours,
        source,
      });
    };
    if (typeof cell === 'number') add(new Exact(cell), origin.scale);
    if (typeof cell !== 'string') return;

    const numbers = findNumbers(cell.replace(DATES, ' '));
    const isNumber = numbers.length === 1 && AROUND_A_NUMBER.test(cell.replace(numbers[0]!.text, ''));
    // The numbers in a stored text are part of a name. Those in a text that the code put together were computed.
    const isComposed = origin.typed.length > 0 || /^[[{]/.test(cell);
    if (isNumber || isComposed) {
      for (const { value, multiplier } of numbers) add(value, multiplier === 1 ? origin.scale : multiplier);
    }
    const holdsTyped = numbers.some(({ value }) => typed.some((constant) => constant.eq(value.abs())));
    if (!isNumber && !holdsTyped) facts.labels.push(cell);
    for (const [date] of cell.matchAll(DATES)) facts.years.push(...(date.match(YEAR) ?? []).map(Number));
  });
}
