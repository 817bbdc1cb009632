import type { QueryTable, SqlType } from '@app/compute';
import type { Cell } from '@app/figures';
import { DateTime } from 'luxon';
import type { Field, Resource, Row } from '../nova/portal.js';

const WHOLE_NUMBER = /^(0|-?[1-9]\d{0,14})$/;
const DECIMAL = /^-?(0|[1-9]\d{0,10})(\.\d{1,4})?$/;
const IDENTIFYING = /(^|_)(no|id|code|phone|mobile|name|title)$/;

export interface Column {
  name: string;
  /** No two in a table are alike, so that they can head a result. */
  label: string;
  type: SqlType;
  /** Absent from a column of ids. */
  field?: Field;
  cells: Cell[];
}

/** The rows of a resource, as SQL sees them. */
export interface Table {
  name: string;
  resource: Resource;
  rows: Row[];
  columns: Column[];
}

/** Has `id`, each field as the portal shows it, and `<field>_id` for each relation. */
export function tableOf(
  name: string,
  resource: Resource,
  { fields, rows }: { fields: Field[]; rows: Row[] },
  timeZone: string,
): Table {
  const columns: Column[] = [];
  const add = (column: Column): void => {
    const [names, labels] = [columns.map((one) => one.name), columns.map((one) => one.label)];
    columns.push({ ...column, name: unused(column.name, names), label: unused(column.label, labels) });
  };

  add({ name: 'id', label: 'ID', ...typedIds(rows.map(({ id }) => id)) });
  // A field that only a filter shows has no cells, and would pass for one that is always empty.
  const shown = fields.filter(
    (field) => field.name !== 'id' && (rows.length === 0 || rows.some(({ cells }) => field.name in cells)),
  );
  for (const field of shown) {
    const cells = rows.map((row) => row.cells[field.name] ?? null).map((cell) => (cell === '' ? null : cell));
    add({ name: field.name, label: field.label, field, ...typedCells(cells, field, timeZone) });
  }
  for (const field of shown.filter(({ type }) => type === 'relation')) {
    const ids = rows.map(({ keys }) => keys[field.name] ?? null);
    add({ name: `${field.name}_id`, label: `${field.label} ID`, ...typedIds(ids) });
  }
  return { name, resource, rows, columns };
}

export function columnOf({ columns }: Table, fieldName: string): Column | undefined {
  return fieldName === 'id' ? columns[0] : columns.find(({ field }) => field?.name === fieldName);
}

export function idsBehind({ columns }: Table, { field }: Column): Column | undefined {
  if (field?.type !== 'relation') return undefined;
  return columns.find((one) => !one.field && one.name.startsWith(`${field.name}_id`));
}

export function queryTable({ name, rows, columns }: Table): QueryTable {
  return {
    name,
    parts: [],
    columns: columns.map((column) => ({ name: column.name, scale: 1 })),
    given: {
      types: columns.map(({ type }) => type),
      rows: rows.map((_, at) => columns.map(({ cells }) => cells[at] ?? null)),
    },
  };
}

/** SQL does not tell names apart by case. */
export function unused(name: string, taken: string[]): string {
  const isTaken = (one: string): boolean => taken.some((other) => other.toLowerCase() === one.toLowerCase());
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${name}_${count}`;
  return free;
}

type Typed = Pick<Column, 'type' | 'cells'>;

function typedIds(cells: Cell[]): Typed {
  return {
    cells,
    type: cells.every((id) => id === null || WHOLE_NUMBER.test(String(id))) ? 'BIGINT' : 'VARCHAR',
  };
}

/** One cell that does not fit its field's type makes the column text, so that none is lost. */
function typedCells(cells: Cell[], { name, type }: Field, timeZone: string): Typed {
  const filled = cells.filter((cell) => cell !== null);
  const allAre = (kind: string): boolean =>
    filled.length > 0 ? filled.every((cell) => typeof cell === kind) : type === kind;
  const areWhole = filled.every((cell) => WHOLE_NUMBER.test(String(cell)));

  if (allAre('boolean')) return { cells, type: 'BOOLEAN' };
  if (allAre('number')) return { cells, type: areWhole ? 'BIGINT' : 'DOUBLE' };
  // As text, 9000 would be more than 10000.
  if (['choice', 'text'].includes(type) && !IDENTIFYING.test(name) && filled.length > 0) {
    if (areWhole) return { cells, type: 'BIGINT' };
    if (filled.every((cell) => DECIMAL.test(String(cell)))) return { cells, type: 'DOUBLE' };
  }
  if (type !== 'date' && type !== 'datetime') return { cells, type: 'VARCHAR' };

  const times = cells.map((cell) =>
    cell === null ? null : DateTime.fromISO(String(cell), { zone: timeZone }),
  );
  if (times.some((time) => time && !time.isValid)) return { cells, type: 'VARCHAR' };
  return type === 'date'
    ? { type: 'DATE', cells: times.map((time) => time?.toISODate() ?? null) }
    : { type: 'TIMESTAMP', cells: times.map((time) => time?.toSQL({ includeOffset: false }) ?? null) };
}
