import type { FormField, Trip } from '../api/rows.js';
import { ENUMS } from './enums.js';
import { type Field, hasRows, type RowType, type Source } from './template.js';

/** What a form does not say about its own fields. */
export interface Surroundings {
  /** Each global field's data type, by its name. */
  dataTypes: Map<string, string>;
  feeTypes: RowType[];
  trips: RowType[];
}

/** Set by Atrium or by Ekuaibao, and never by the user. */
const SYSTEM_FIELDS = new Set(['submitterId', 'specificationId', 'outerCode', 'code', 'submitDate']);

export const LINES = 'flow.FeeType';
/** The one business object that the API lets a document write rows into. */
export const TRIP_PLAN = 'u_行程规划';

const SOURCES = new Map<string, Source>([
  ['organization.Staff', { of: 'staff' }],
  ['organization.Department', { of: 'department' }],
  ['basedata.city', { of: 'city' }],
  ['pay.PayeeInfo', { of: 'payee' }],
  ['requisition.RequisitionInfo', { of: 'requisition' }],
]);

const NAMED_SOURCES = [
  ['basedata.Dimension.', 'archive'],
  ['basedata.Enum.', 'enum'],
  ['datalink.DataLinkEntity.', 'object'],
] as const;

export function readFields(form: FormField[], surroundings: Surroundings): Field[] {
  return form.filter(({ name }) => !SYSTEM_FIELDS.has(name)).map((field) => readField(field, surroundings));
}

function readField(field: FormField, { dataTypes, feeTypes, trips }: Surroundings): Field {
  const { name, type, valueFrom, minLength, maxLength } = field;
  const named = { name, label: field.label || name, required: !field.optional };
  const bounds = { min: decimal(field.min), max: decimal(field.max) };
  const dataType = dataTypes.get(name);
  const rows = (kind: 'lines' | 'plan', rowTypes: RowType[]): Field =>
    rowTypes.length ? { ...named, kind, rowTypes } : { ...named, kind: 'unsupported' };

  if (name === TRIP_PLAN) return rows('plan', trips);
  if (valueFrom === LINES) return rows('lines', feeTypes);
  if (valueFrom === 'attachment') return { ...named, kind: 'attachments' };
  if (type === 'number' || dataType === 'number') return { ...named, kind: 'number', ...bounds };
  if (type === 'money') return { ...named, kind: 'money', ...bounds };
  if (type === 'text' || type === 'textarea') {
    return { ...named, kind: 'text', minLength, maxLength: maxLength || undefined };
  }
  if (type === 'date' || type === 'dateRange') return { ...named, kind: type };
  if (type === 'switcher') return { ...named, kind: 'switch' };

  const source = type === 'select' && sourceOf(valueFrom);
  if (!source) return { ...named, kind: 'unsupported' };
  return { ...named, kind: 'reference', source, multiple: dataType === 'list' || name === 'expenseLinks' };
}

function sourceOf(valueFrom: string): Source | undefined {
  const [prefix, of] = NAMED_SOURCES.find(([start]) => valueFrom.startsWith(start)) ?? [];
  if (!prefix) return SOURCES.get(valueFrom);
  const name = valueFrom.slice(prefix.length);
  return of === 'enum' && !ENUMS.has(name) ? undefined : { of, name };
}

const decimal = (text?: string): string | undefined =>
  text && /^-?\d+(\.\d+)?$/.test(text) ? text : undefined;

/** A trip's form has no labels and marks nothing as optional. Its keys are `E_<entity>_<label>`. */
export function readTrip({ entityId, name, components }: Trip): RowType[] {
  const version = components.find(({ field }) => field === 'dataLinkTemplateId')?.defaultValue?.value;
  const parts = components.find(({ field }) => field === 'dataLinkForm')?.components ?? [];
  const prefix = /^E_.+_/.exec(parts[0]?.field ?? '')?.[0];
  if (!version || !prefix) return [];

  const title: Field = { name: `${prefix}name`, label: '行程名称', required: true, kind: 'text' };
  const fields = parts
    .filter(({ field }) => field !== title.name)
    .map(({ field, type }): Field => {
      const named = { name: field, label: field.replace(prefix, ''), required: true };
      if (type === 'city') return { ...named, kind: 'reference', source: { of: 'city' }, multiple: false };
      return { ...named, kind: type === 'long' ? 'date' : 'unsupported' };
    });
  return [{ id: entityId, name, version, fields: [...fields, title] }];
}

/** With the fields of every type of row. */
export function everyField(fields: Field[]): Field[] {
  return fields.flatMap((field) =>
    hasRows(field) ? [field, ...field.rowTypes.flatMap((type) => type.fields)] : [field],
  );
}
