import type { College, Row, UriKey } from '../college/college.js';

export type Kind =
  | 'ID'
  | 'Text'
  | 'Number'
  | 'Select'
  | 'Enum'
  | 'MultiSelect'
  | 'Boolean'
  | 'Date'
  | 'DateTime'
  | 'Badge'
  | 'File'
  | 'Textarea'
  | 'Trix'
  | 'BelongsTo'
  | 'HasMany';

export interface Option {
  label: string;
  value: string | number;
}

export interface Field {
  kind: Kind;
  attribute: string;
  name: string;
  options?: Option[];
  /** The portal shows an option's label in place of its key. */
  showsLabel?: boolean;
  asHtml?: boolean;
  detailOnly?: boolean;
  related?: UriKey;
  /** Of a HasMany: the children's attribute that points back. */
  foreignKey?: string;
  compute?: (row: Row) => unknown;
}

/** A filter that the site wrote as a PHP class. */
export interface ClassFilter {
  className: string;
  name: string;
  component: 'select-filter' | 'date-filter' | 'boolean-filter';
  options?: Option[];
  keeps: (row: Row, value: unknown) => boolean;
}

export interface Resource {
  label: string;
  /** After the id. */
  fields: Field[];
  title?: (row: Row, college: College) => string;
  search?: string[];
  /** The attributes that have a filter, from Nova 4 on. */
  filterable?: string[];
  classFilters?: ClassFilter[];
  /** What a site on Nova 3 would have written, for want of filters made from fields. */
  nova3Filters?: ClassFilter[];
  /** The attribute with the id of the student whose row it is. */
  owner?: string;
  forbidden?: boolean;
}

const LEFT_OUT_OF_LISTS: Kind[] = ['Textarea', 'Trix', 'File', 'HasMany'];

export function field(kind: Kind, attribute: string, rest: Partial<Field> = {}): Field {
  const name = attribute.replaceAll('_', ' ').replace(/\b\w/g, (letter) => letter.toUpperCase());
  return { kind, attribute, name, detailOnly: LEFT_OUT_OF_LISTS.includes(kind), ...rest };
}

export function fields(kind: Kind, ...attributes: string[]): Field[] {
  return attributes.map((attribute) => field(kind, attribute));
}

export function optionsOf(values: (string | number)[]): Option[] {
  return values.map((value) => ({ label: String(value), value }));
}

export function select(attribute: string, values: (string | number)[], kind: Kind = 'Select'): Field {
  return field(kind, attribute, { options: optionsOf(values) });
}

export function labelledSelect(attribute: string, labels: Record<string, string>): Field {
  const options = Object.entries(labels).map(([value, label]) => ({ label, value }));
  return field('Select', attribute, { options, showsLabel: true });
}

export function belongsTo(attribute: string, related: UriKey, name?: string): Field {
  return field('BelongsTo', attribute, { related, ...(name && { name }) });
}

export function computed(name: string, compute: (row: Row) => unknown): Field {
  return field('Text', 'ComputedField', { name, compute });
}

export function selectFilter(attribute: string, options: Option[]): ClassFilter {
  const { name } = field('Select', attribute);
  return {
    className: `By${name.replaceAll(' ', '')}`,
    name: `By ${name}`,
    component: 'select-filter',
    options,
    keeps: (row, value) => String(row[attribute]) === String(value),
  };
}
