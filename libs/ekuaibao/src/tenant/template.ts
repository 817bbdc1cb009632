/** Where the values of a reference come from, as the API's `valueFrom` says. */
export type Source =
  | { of: 'staff' | 'department' | 'city' | 'payee' | 'requisition' }
  | { of: 'archive' | 'enum' | 'object'; name: string };

interface Named {
  /** The key on the wire. */
  name: string;
  label: string;
  required: boolean;
}

export type Field = Named &
  (
    | { kind: 'text'; minLength?: number; maxLength?: number }
    | { kind: 'money' | 'number'; min?: string; max?: string }
    | { kind: 'date' | 'dateRange' | 'switch' | 'attachments' }
    | { kind: 'reference'; source: Source; multiple: boolean }
    /** Expense lines, or rows written into a business object such as a trip plan. */
    | { kind: 'lines' | 'plan'; rowTypes: RowType[] }
    /** Only Ekuaibao's own screens can fill it. */
    | { kind: 'unsupported' }
  );

export type RowsField = Extract<Field, { kind: 'lines' | 'plan' }>;

export const hasRows = (field: Field): field is RowsField => 'rowTypes' in field;

/** A fee type, or a kind of trip. Each has a form of its own. */
export interface RowType {
  id: string;
  name: string;
  /** The id of the newest version of its form, which a row has to name. */
  version: string;
  fields: Field[];
}

export interface Template {
  id: string;
  /** The id of its newest version, which is the only one that takes a new document. */
  version: string;
  name: string;
  /** In the template's order, and without the submitter, which nobody may choose. */
  fields: Field[];
  /** Ekuaibao could not be reached, and this is the last copy that was stored. */
  stale: boolean;
}
