import type { Cell } from '@app/figures';

/** What any page of the portal says about itself and about who is logged in. */
export interface Site {
  majorVersion: number;
  timeZone: string;
  user: { id: string | null; name: string | null; email: string | null };
  resources: Resource[];
}

export interface Resource {
  key: string;
  label: string;
  singularLabel: string;
  pageSizes: number[];
  searchable?: boolean;
}

export interface Filter {
  key: string;
  field: Field;
  /** Written by the portal's makers, so that only its name says what it does. */
  isCoded: boolean;
}

export interface Option {
  label: string;
  value: string;
}

/** A field, as the rows or the filters of its resource show it. */
export interface Field {
  /** Its attribute. A computed field has none of its own, and is named after its label. */
  name: string;
  label: string;
  type: 'text' | 'long_text' | 'number' | 'boolean' | 'date' | 'datetime' | 'choice' | 'choices' | 'relation';
  options?: Option[];
  /** The resource that a relation points to. */
  related?: string;
}

export interface Row {
  id: string;
  title: string;
  /** By field name: what the portal shows, as plain text, or a number, a boolean or an ISO date. */
  cells: Record<string, Cell>;
  /** By field name: the id behind a relation, and the stored value behind a label (for `choices`, a JSON array). */
  keys: Record<string, string>;
}

/** `is` holds for any one of its values, each a relation's id, a choice's stored value or a text. */
export type Condition =
  | { field: string; is: string[] }
  | { field: string; isNot: string[] }
  | { field: string; contains: string }
  | { field: string; from?: string | number; to?: string | number };

/** The portal applies the conditions that it has a filter for. All of them are held against the rows. */
export interface Query {
  resource: string;
  search?: string;
  conditions: Condition[];
}

export interface Scan {
  fields: Field[];
  /** Those that meet the conditions, each once. */
  rows: Row[];
  /** How many rows were read, of how many that the portal has for the request. Where it tells no total, the two are equal. */
  read: number;
  total: number;
  /** Why rows are missing. */
  gap?: 'row_cap' | 'lost_page' | 'changed';
}

/** One user's view of the portal. What changes seldom is cached, for that user alone. */
export interface Portal {
  site(): Promise<Site>;
  /** The fields that the portal can filter by. One request, or none. */
  filterableFields(resource: string): Promise<Field[]>;
  /** Every field of a list, with those that only a filter shows. */
  fields(resource: string): Promise<Field[]>;
  /** The portal's own total, once its filters are shown to work. Null when only a scan can tell. */
  count(query: Query): Promise<number | null>;
  /** Reads at most `maxRows` rows, and never more than the setting allows. */
  scan(query: Query, maxRows?: number): Promise<Scan>;
  /** A cached scan of a whole short list, such as the departments. */
  directory(resource: string): Promise<Scan>;
  /** With the fields that lists leave out. */
  detail(resource: string, id: string): Promise<{ fields: Field[]; row: Row }>;
  pageUrl(resource: string, id?: string): string;
}
