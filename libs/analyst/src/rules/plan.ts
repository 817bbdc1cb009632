import type { Phrase } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';

export interface RuleTable {
  /** The table's name in SQL. */
  name: string;
  sheet: string;
  fileName: string;
  rows: number;
  columns: Column[];
}

/** `only` is the value of a group that has a single row. */
export type Aggregate = 'sum' | 'average' | 'max' | 'min' | 'distinct' | 'only';

export type Measure = { aggregate: 'rows'; column?: never } | { aggregate: Aggregate; column: Column };

export interface Ranking {
  descending: boolean;
  /** How many places are kept; all of them when absent. */
  places?: number;
  /** The same number in the question's own words, such as "five". */
  placesText?: string;
}

/** All that a question asks for. A ranking orders the groups by the only measure. */
export interface Plan {
  table: RuleTable;
  measures: Measure[];
  groups: Column[];
  ranking?: Ranking;
  /** The question left the calculation open, so the reply must say which was chosen. */
  assumed: boolean;
}

/** Why the rules give no answer, as Markdown. */
export class Refusal extends Error {
  constructor(readonly reason: Phrase) {
    super(reason.en);
  }
}

export function measuredColumns({ measures }: Plan): Column[] {
  return [...new Set(measures.flatMap(({ column }) => column ?? []))];
}
