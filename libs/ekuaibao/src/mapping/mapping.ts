import type { Phrase } from '@app/core';

/** What was said for a field, before code turns it into a value. */
export interface Said {
  /** Several are several choices, or else rivals of which the user must pick one. */
  words: string[];
  /** `composed` is for the title alone. With `alias`, `words` holds what the alias stands for. */
  origin: 'words' | 'alias' | 'composed';
  /** The user's own words, where an alias was used. */
  alias?: string;
  /** From a further sentence: the earlier choices stay beside `words`, except for these. */
  keepsAllBut?: string[];
  /** From a further sentence: the field is to be empty. */
  clears?: boolean;
}

export interface SaidRow {
  /** The words that name its fee type or kind of trip. */
  type?: string;
  /** In a further sentence. Without it, the row changes an earlier one of its type. */
  change?: 'add' | 'remove' | 'retype';
  /** The type of the row that is retyped. Without it, that is the only row. */
  formerType?: string;
  fields: Record<string, Said>;
}

/** A sentence laid over a template. Its keys are the fields' names. It holds no computed value, and so no date. */
export interface Mapping {
  fields: Record<string, Said>;
  rows: Record<string, SaidRow[]>;
  /** Amounts, dates and names that went into no field. The user is told of them. */
  unplaced: string[];
  /** What the next form has to say about how the sentence was read. */
  notice?: Phrase;
}
