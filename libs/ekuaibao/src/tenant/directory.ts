import type { Source } from './template.js';

export interface Employee {
  id: string;
  name: string;
  departmentId: string;
  departmentIds: string[];
  roleIds?: string[];
}

/** A value that a reference can take. It holds no account number. */
export interface Entry {
  id: string;
  name: string;
  /** Tells it from others of the same name, such as 华东分公司/采购部. For a city, its label on the wire. */
  label: string;
  /** A code, a nickname or an English name. */
  otherNames: string[];
}

/** `entry` is set only if the words name one entry beyond doubt. A close or like-sounding name is a candidate. */
export interface Match {
  entry?: Entry;
  candidates: Entry[];
}

export interface Mention {
  text: string;
  offset: number;
}

export interface Currency {
  code: string;
  numericCode: string;
  symbol: string;
  unit: string;
  scale: number;
  /** Yuan for one unit. */
  rate: string;
}

/** What one employee may choose from. Disabled entries are left out. */
export interface Directory {
  match(source: Source, words: string): Promise<Match>;
  /**
   * The places where a sentence names an entry. Of two names that overlap, the longer counts.
   * A disabled entry is found too, though it matches nothing, so that its name is not dropped in silence.
   */
  mentions(source: Source, sentence: string): Promise<Mention[]>;
  byId(source: Source, id: string): Promise<Entry | undefined>;
  /** Undefined when there are too many to list, as with cities. */
  all(source: Source): Promise<Entry[] | undefined>;
  /** Undefined when the tenant has no rate for it today. */
  currency(code: string): Promise<Currency | undefined>;
}
