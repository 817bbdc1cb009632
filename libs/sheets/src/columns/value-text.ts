import { DAY_MS, Kind, momentText } from '../grid/kind.js';
import type { ColumnType } from '../reading.contract.js';
import { shiftPoint } from './number-text.js';
import type { Values } from './typed-column.js';

export function typeOf({ form }: Values): ColumnType {
  return form === 'decimal' || form === 'wide' || form === 'float' ? 'number' : form;
}

export function decimalText(units: number | bigint, scale: number): string {
  return shiftPoint(String(units), -scale);
}

/** A value in the one spelling of its type: `-1234.50`, `2025-03-01`, `2025-03-01 09:30:00`, `09:30:00`, `true`. */
export function valueText(values: Values, at: number): string | null {
  if (values.form === 'text') return values.ids[at]! < 0 ? null : values.texts.text(values.ids[at]!);
  if (values.form === 'wide')
    return values.bigints[at] === null ? null : decimalText(values.bigints[at]!, values.scale);

  const number = values.numbers[at]!;
  if (Number.isNaN(number)) return null;
  switch (values.form) {
    case 'decimal':
      return decimalText(number, values.scale);
    case 'float':
      return String(number);
    case 'boolean':
      return String(number === 1);
    case 'date':
      return momentText(Kind.Date, number * DAY_MS);
    default: {
      const seconds = Math.floor(number / 1e6);
      const fraction = `.${String(number - seconds * 1e6).padStart(6, '0')}`.replace(/\.?0*$/, '');
      return momentText(values.form === 'time' ? Kind.Time : Kind.DateTime, seconds * 1000) + fraction;
    }
  }
}
