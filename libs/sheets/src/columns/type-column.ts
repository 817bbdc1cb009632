import type { ColumnType } from '../reading.contract.js';
import { booleanColumn } from './boolean-column.js';
import { type Look, lookOfText } from './cell-reader.js';
import type { ColumnCells } from './column-cells.js';
import { possibleCrore } from './credit-marks.js';
import { dateColumn, momentOfNumber } from './date-column.js';
import { areCodes, namesCodes, namesDates } from './header-hints.js';
import { numberColumn } from './number-column.js';
import { isCode, isRoundedCode } from './number-text.js';
import { remarkOn } from './remarks.js';
import { textColumn } from './text-column.js';
import type { Attempt, ColumnContext, TypedValues } from './typed-column.js';
import { unreadDateRemarks } from './unread-dates.js';

const SAMPLE_CELLS = 200;

/** A sample suggests a type, and every cell then has to bear it out. If they do not, the column is text. */
export function typeColumn(cells: ColumnCells, context: ColumnContext): TypedValues {
  if (context.type === 'text') return textColumn(cells);
  if (context.type) return accepted(readAs(context.type, cells, context));

  const sample = cells.sample(SAMPLE_CELLS);
  const rounded = namesCodes(context.name) ? sample.find(isRoundedCode) : undefined;
  if (rounded) return textColumn(cells, remarkOn('rounded_codes', rounded));

  const likely = likelyType(cells, sample, context);
  if (likely === 'text') return textColumn(cells, unreadDateRemarks(context.name, sample));
  if (likely === 'code') return textColumn(cells, remarkOn('codes', cells.sample(1)[0]));
  const crore = likely === 'number' && possibleCrore(sample);
  if (crore) return textColumn(cells, remarkOn('credit_or_crore', crore));

  const attempt = readAs(likely, cells, context);
  if (holds(attempt, context)) return accepted(attempt);
  const strays = [...attempt.misfits.strays.cells];
  if (strays.length > 0 && strays.every(isCode)) return textColumn(cells, remarkOn('codes', strays[0]));
  return textColumn(cells, remarkOn('mixed_types', ...(strays.length > 0 ? strays : cells.sample(5))));
}

function likelyType(cells: ColumnCells, filled: string[], { name }: ColumnContext): ColumnType | 'code' {
  // A column that is nearly all markers needs every cell looked at.
  const isValue = (text: string): boolean => lookOfText(text) !== 'missing';
  let sample = filled.filter(isValue);
  if (sample.length === 0)
    sample = [...new Set(cells.sample(cells.length))].filter(isValue).slice(0, SAMPLE_CELLS);
  if (sample.length === 0) return 'text';

  const looks = sample.map(lookOfText);
  const share = (...wanted: Look[]): number =>
    looks.filter((look) => wanted.includes(look)).length / looks.length;
  const areDayNumbers = sample.every(
    (text, at) => looks[at] !== 'number' || momentOfNumber(Number(text)) !== undefined,
  );

  if (areDayNumbers && share('date', 'number') >= 0.5 && (share('date') > 0 || namesDates(name)))
    return 'date';
  if (share('date') >= 0.5) return 'date';
  if (areCodes(name, sample)) return 'code';
  if (share('number', 'code') >= 0.5) return 'number';
  return share('boolean') >= 0.5 ? 'boolean' : 'text';
}

function readAs(type: Exclude<ColumnType, 'text'>, cells: ColumnCells, context: ColumnContext): Attempt {
  if (type === 'number') return numberColumn(cells, context);
  if (type === 'boolean') return booleanColumn(cells);
  return dateColumn(cells, { form: context.type && type, order: context.date_order });
}

/**
 * A word such as "pending" among amounts does not make them text. Strays with digits might be codes like the
 * numbers around them, so they pass only among fractions and dates, which are no codes.
 */
function holds(attempt: Attempt, { name }: ColumnContext): boolean {
  const { fitting, misfits, values } = attempt;
  if (fitting === 0 || ('hasSeveralUnits' in attempt && attempt.hasSeveralUnits)) return false;
  if (misfits.strays.count === 0) return true;
  if (values.form === 'boolean' || (values.form === 'decimal' && namesCodes(name))) return false;
  if (!misfits.strayHasDigits) return misfits.strays.count <= Math.max(fitting / 4, fitting >= 2 ? 1 : 0);
  const isWhole = 'scale' in values && values.scale === 0;
  return !isWhole && misfits.strays.count <= fitting / 20;
}

function accepted({ values, unit, remarks, misfits }: Attempt): TypedValues {
  return { values, unit, remarks: [...misfits.remarks, ...remarks] };
}
