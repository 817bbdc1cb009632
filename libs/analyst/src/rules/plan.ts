import type { Form, FormReply, Language, Phrase } from '@app/core';
import type { Result } from '../analyst.contract.js';
import type { Catalog, CatalogColumn, CatalogTable } from '../catalog.js';
import type { Condition } from '../selection/filters.js';
import type { ChartType, Period, ToolCall } from '../tools.contract.js';

/** What the rules need to turn a question into a plan. */
export interface Setting {
  catalog: Pick<Catalog, 'tables' | 'longTablesOf'>;
  /** The table that the user chose, if any. */
  activeTable: CatalogTable | undefined;
  language: Language;
  now: number;
  lookUp: (sql: string) => Promise<Result['rows']>;
  ask: (key: string, form: Omit<Form, 'id'>) => Promise<FormReply>;
}

/** `only` is the value of a group that has a single row. */
export type Aggregate =
  'sum' | 'mean' | 'median' | 'deviation' | 'populationDeviation' | 'max' | 'min' | 'distinct' | 'only';

export type Measure = { aggregate: 'rows'; column?: never } | { aggregate: Aggregate; column: CatalogColumn };

export interface Group {
  column: CatalogColumn;
  /** For a column of dates. */
  period?: Period;
}

export interface Ranking {
  descending: boolean;
  /** How many places are kept; all of them when absent. */
  places?: number;
}

/** What is measured, over which rows. A ranking orders the groups by the only measure. */
export interface Subject {
  table: CatalogTable;
  conditions: Condition[];
  measures: Measure[];
  groups: Group[];
  ranking?: Ranking;
  /** What was decided on the user's behalf, as Markdown. */
  notes: Phrase[];
}

export interface SummaryPlan extends Subject {
  kind: 'summary';
  /** "Sales in East and West" may want them together or apart, so it gets both. */
  apart: Group[];
  /** Drawn from the summary's result, for what the chart tool cannot compute itself. */
  chart?: { type: ChartType; horizontal?: boolean };
}

/** The share of the rows that also meet `part`. */
export interface PartPlan extends Subject {
  kind: 'part';
  part: Condition[];
}

export interface ToolPlan extends Subject {
  kind: 'tools';
  calls: ToolCall[];
  /** Those that are taken as they are, with no calculation. */
  columns?: CatalogColumn[];
  /** What the calls do, as Markdown. */
  purpose: Phrase;
}

/** All that a question asks for. */
export type Plan = SummaryPlan | PartPlan | ToolPlan;

/** Why the rules give no answer, as Markdown. */
export class Refusal extends Error {
  constructor(readonly reason: Phrase) {
    super(reason.en);
  }
}

export function measuredColumns({ measures }: Subject): CatalogColumn[] {
  return [...new Set(measures.flatMap(({ column }) => column ?? []))];
}
