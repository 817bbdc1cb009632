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

export type Measure = (
  { aggregate: 'rows'; column?: never } | { aggregate: Aggregate; column: CatalogColumn }
) & {
  /** Makes it the average of these groups' totals or counts. */
  per?: Group;
  /** For the different months or years in a column of dates. */
  period?: Period;
};

export interface Group {
  column: CatalogColumn;
  /** For a column of dates. */
  period?: Period;
}

export interface Ranking {
  descending: boolean;
  /** How many places are kept; all of them when absent. */
  places?: number;
  /** The last group is ranked within each of the first. */
  isWithin?: boolean;
}

/** What is measured, over which rows. A ranking orders the groups by the only measure. */
export interface Subject {
  table: CatalogTable;
  conditions: Condition[];
  measures: Measure[];
  groups: Group[];
  ranking?: Ranking;
  /** When present, the question asks which groups there are whose first measure passes these. */
  tests?: Omit<Condition, 'column'>[];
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

/** The share of the rows that also meet `part`, in each group if there are groups. */
export interface PartPlan extends Subject {
  kind: 'part';
  part: Condition[];
}

/** The rows that also meet `current`, set against those that meet `base`. */
export interface ComparisonPlan extends Subject {
  kind: 'comparison';
  current: Condition[];
  base: Condition[];
}

export interface ToolPlan extends Subject {
  kind: 'tools';
  calls: ToolCall[];
  /** Those that are taken as they are, with no calculation. */
  columns?: CatalogColumn[];
  /** What the calls do, as Markdown. */
  purpose: Phrase;
  /** Drawn from the rates of growth that the only call gives. */
  rateChart?: { type: ChartType; horizontal?: boolean };
}

/** All that a question asks for. */
export type Plan = SummaryPlan | PartPlan | ComparisonPlan | ToolPlan;

/** Why the rules give no answer, as Markdown. */
export class Refusal extends Error {
  constructor(readonly reason: Phrase) {
    super(reason.en);
  }
}

export function measuredColumns({ measures }: Subject): CatalogColumn[] {
  return [...new Set(measures.flatMap(({ column }) => column ?? []))];
}
