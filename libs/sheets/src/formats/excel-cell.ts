import * as XLSX from 'xlsx';
import { type Cell, textCell } from '../grid.js';

const DAY_MS = 86_400_000;
const HOUR_MS = 3_600_000;
const LAST_SERIAL = 2_958_465;

const formats = XLSX.SSF as { is_date(format: string): boolean };

export function excelCell(
  { t: type, v: value, z: format, w: shown = '' }: XLSX.CellObject,
  date1904: boolean,
): Cell {
  // The value of an error cell is a numeric code.
  if (type === 'e') return shown || '#VALUE!';
  if (typeof value === 'string') return textCell(value);
  if (typeof value === 'boolean') return value;
  if (typeof value !== 'number' || !Number.isFinite(value)) return undefined;

  // Built-in East Asian date formats have no format string, so only the shown text tells of them.
  const isDate = typeof format === 'string' ? formats.is_date(format) : /\d[/:]\d/.test(shown);
  if (isDate && value >= 0 && value <= LAST_SERIAL) return serialText(value, String(format ?? ''), date1904);

  const isPaddedCode = typeof format === 'string' && /^00+$/.test(format) && Number.isInteger(value);
  return isPaddedCode && /^0\d/.test(shown) ? shown : value;
}

/** A serial number has no time zone, so all of this is done in UTC. */
function serialText(serial: number, format: string, date1904: boolean): string {
  const step = /s\.0/.test(format) ? 1 : 1000;
  const ms = Math.round((serial * DAY_MS) / step) * step;
  const [date = '', clock = ''] = new Date(epoch(serial, date1904) + ms).toISOString().split('T');
  const time = clock.replace(/(\.000)?Z$/, '');

  const isDuration = /\[(h+|m+|s+)\]/i.test(format);
  if (isDuration) return String(Math.floor(ms / HOUR_MS)).padStart(2, '0') + time.slice(2);
  const isTime = serial < 1 && !(date1904 && /[yd]/i.test(format));
  if (isTime) return time;
  return ms % DAY_MS === 0 ? date : `${date} ${time}`;
}

function epoch(serial: number, date1904: boolean): number {
  if (date1904) return Date.UTC(1904, 0, 1);
  // Excel counts a 29 February 1900 that never was, as day 60.
  return Date.UTC(1899, 11, serial < 60 ? 31 : 30);
}
