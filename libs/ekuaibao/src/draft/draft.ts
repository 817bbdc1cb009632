import type { Form, FormValue, Phrase } from '@app/core';
import type { Directory, Employee, Entry } from '../tenant/directory.js';
import type { Field, RowsField, Template } from '../tenant/template.js';
import type { Doubt, Value } from './values/value.js';

export interface DraftContext {
  directory: Directory;
  employee: Employee;
  now: number;
  timeZone: string;
}

export interface Attachment {
  id: string;
  name: string;
}

export type DraftForm = Omit<Form, 'id'>;
export type FormValues = Record<string, FormValue>;

/** What a field holds. One that has neither a value nor a doubt was left empty on purpose. */
export interface Slot {
  origin: 'words' | 'alias' | 'composed' | 'default' | 'form' | 'sum' | 'attached';
  words: string[];
  /** The user's own words, where an alias was used. */
  alias?: string;
  /** Of several choices, those that were resolved stand here beside the doubt about the rest. */
  value?: Value;
  doubt?: Doubt;
  /** Words that did not lead to this value until the user put them right. */
  corrected?: string;
  /** The sum of the lines that the user saw when they chose another total. */
  despiteSum?: string;
  /** The amount of the only line was taken from the stated total, and follows it. */
  isTotal?: boolean;
}

export type Slots = Record<string, Slot>;

/** An expense line or a leg of a trip. Its type is the slot `type`. */
export type Row = Slots;

/** A requisition in the making. It is plain JSON, and holds all that its forms show. */
export interface Draft {
  template: Template;
  timeZone: string;
  slots: Slots;
  rows: Record<string, Row[]>;
  attachments: Attachment[];
  /** The entries of each directory that is short enough to be listed in a form. */
  choices: Record<string, Entry[]>;
  /** The fields that Ekuaibao is known to compute, by `Place.key`. */
  computed: string[];
  /** The fields that Ekuaibao has asked for, whatever the template says, by `Place.key`. */
  demanded: string[];
  /** Words that are in no field. */
  unplaced: string[];
  /** What the forms have to say about the last step, until the user edits the draft again. */
  notice?: Phrase;
}

/** The type of a row is chosen like a reference, from the template and not from a directory. */
export interface TypeField extends Pick<Field, 'name' | 'label' | 'required'> {
  kind: 'rowType';
  entries: Entry[];
}

/** A field that holds one slot. */
export type SlotField = Exclude<Field, RowsField> | TypeField;
