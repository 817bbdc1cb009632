import type { Noun } from '@app/config';
import type { Phrase } from '@app/core';
import type { Query } from '../nova/portal.js';
import type { Request } from './request.js';

/** Rows to fetch. Every name in the question has become an id or a stored value by now. */
export interface Source extends Query {
  /** Each condition in plain words, such as "Department: Civil Engineering", for the answer to state. */
  wording: Phrase[];
  noun?: Noun;
  /** Keeps only the rows whose relation `field` points to a row of another source. */
  within?: { field: string; source: Source };
}

export type Work =
  | { kind: 'details'; source: Source; id: string; fields?: string[] }
  | { kind: 'list'; source: Source; order?: { field: string; descending: boolean }; limit?: number }
  | { kind: 'count'; source: Source; groupBy?: string }
  /** The faculties of these course mappings, each with their courses. */
  | { kind: 'teachers'; source: Source }
  /** Any other aggregate or join. The model writes SQL over the fetched rows. */
  | { kind: 'compute'; sources: Source[] }
  /** The answer is in the records' text. `entity` is the one thing sought, if there is one. */
  | { kind: 'read'; source: Source; entity?: string }
  | { kind: 'none'; reason: Phrase };

/** JSON, so that a task can store it and a follow-up question can start from it. */
export interface Plan {
  mode: 'model' | 'rules';
  /** A follow-up question is spelled out here, so that it stands alone. */
  question: string;
  work: Work;
  /** What was assumed, for the answer to say. */
  notes: Phrase[];
  /** For a follow-up question: what was asked for, and what the user picked where several things fitted. */
  context?: { request: Request; itemId?: string; choices: Record<string, string> };
}

export function everyRow(resource: string): Source {
  return { resource, conditions: [], wording: [] };
}
