import { createHash } from 'node:crypto';
import { type QueryRequest, type QueryResult, sqlResult, type SqlRunner } from '@app/compute';
import { AppError, type Failure, sqlName, type TaskContext } from '@app/core';
import { checkFigures, type Evidence, type Figure } from '@app/figures';
import { type AgentStep, KEPT_ROWS, type Result } from './analyst.contract.js';
import type { Catalog } from './catalog.js';
import type { Chart } from './charts.contract.js';
import { describeFailure, describeResult } from './observation.js';
import type { BenchPython } from './python/bench-python.js';

const MAX_IMAGES = 6;

/** A finished answer, before its unverified figures are marked. */
export interface Draft {
  reply: string;
  answered: boolean;
  figures: Figure[];
  /** Our own words to follow the reply, which need no check. */
  remarks: string[];
}

export interface QueryOptions {
  /** Plain text that says what the result is and holds no finding, so that it stays true for other data. */
  title?: string;
  /** How many rows the caller needs, when that is more than a result keeps. */
  maxRows?: number;
}

type Query = Pick<QueryRequest, 'sql' | 'maxRows' | 'about'>;

/** What one analysis has done so far. The model, the rules and the tools all work at it. */
export class Workbench {
  readonly results: Result[] = [];
  readonly charts: Chart[] = [];
  readonly steps: AgentStep[] = [];
  /** Why the latest attempt failed, if it did. */
  lastFailure: Failure | undefined;
  private readonly evidence = new Map<string, Evidence>();
  private queries = 0;

  constructor(
    readonly question: string,
    readonly catalog: Catalog,
    readonly task: TaskContext,
    private readonly runner: SqlRunner,
    private readonly blocks: BenchPython,
  ) {}

  /** Shows a step to whoever follows the task, then does its work and shows what that returns. */
  async step(
    step: Omit<AgentStep, 'observation' | 'failed'>,
    work: () => Promise<string | null> | string | null,
  ): Promise<string | null> {
    const { action, turn } = step;
    const key = this.steps.length + 1;
    await this.task.emit(`step:${key}`, {
      type: 'step',
      action,
      turn,
      text: step.code ?? step.thought ?? '',
    });
    const earlierFailure = this.lastFailure;
    const observation = await work();
    const failed = this.lastFailure && this.lastFailure !== earlierFailure;
    if (observation !== null)
      await this.task.emit(`observation:${key}`, { type: 'observation', turn, text: observation });
    this.steps.push({ ...step, observation, ...(failed && { failed }) });
    return observation;
  }

  /** Turns a fault of the work's own input into an observation to learn from. Any other fault ends the task. */
  async attempt(work: () => Promise<string>): Promise<string> {
    this.lastFailure = undefined;
    try {
      return await work();
    } catch (error) {
      if (!isBadInput(error)) throw error;
      this.lastFailure = error.toFailure();
      return describeFailure(this.lastFailure, this.task.language);
    }
  }

  /** Runs a query and keeps its result as evidence. A fault of the query is a `bad_input` error. */
  async query(sql: string, { title, maxRows = KEPT_ROWS }: QueryOptions = {}): Promise<Result> {
    const about = { fileIds: this.catalog.files.map(({ id }) => id), sessionId: this.task.sessionId };
    const outcome = await this.queryOnce({ sql, maxRows, about });
    const result = { ...sqlResult(`r${this.results.length + 1}`, sql, outcome, this.task.language), title };
    this.results.push(result);
    this.evidence.set(result.id, { ...outcome, id: result.id, rows: result.rows });
    return { ...result, rows: outcome.rows };
  }

  /** Runs a query as the next step of an analysis with no model. */
  async queryStep(sql: string, title?: string): Promise<Result> {
    const step = { action: 'CODE', turn: this.steps.length + 1, thought: null, code: sql } as const;
    await this.step(
      step,
      async () => describeResult(await this.query(sql, { title }), this.task.language).text,
    );
    return this.results.at(-1)!;
  }

  /** Reads the data to understand a question. What it returns is no result and no evidence. */
  async lookUp(sql: string): Promise<Result['rows']> {
    return (await this.queryOnce({ sql, maxRows: KEPT_ROWS })).rows;
  }

  hasPython(): Promise<boolean> {
    return this.blocks.isOn();
  }

  /**
   * Runs a block, keeps what it prints and draws, and returns that as the model reads it. A fault of the block is a
   * `bad_input` error. `wholeEvidence` is for a caller that reads the results' rows, and not just the observation.
   */
  async python(code: string, { wholeEvidence = false } = {}): Promise<string> {
    const imagesLeft = MAX_IMAGES - this.charts.filter(({ type }) => type === 'image').length;
    const block = await this.blocks.run(code, { resultsSoFar: this.results.length, imagesLeft });
    for (const { result, evidence, rowsShown } of block.findings) {
      this.results.push(result);
      this.evidence.set(result.id, evidence);
      if (!wholeEvidence) this.limitEvidence(result, rowsShown);
    }
    this.charts.push(...block.charts);
    return block.observation;
  }

  /** The result as the model reads it. */
  observe(result: Result): string {
    const { text, rowsShown } = describeResult(result, this.task.language);
    this.limitEvidence(result, rowsShown);
    return text;
  }

  /** A figure cannot come from a row that its writer never saw. Matching one would be chance. */
  limitEvidence({ id }: Result, rowsSeen: number): void {
    const evidence = this.evidence.get(id)!;
    this.evidence.set(id, { ...evidence, rows: evidence.rows.slice(0, rowsSeen) });
  }

  /** Where each of a result's columns comes from. */
  originsOf({ id }: Result): Evidence['origins'] {
    return this.evidence.get(id)!.origins;
  }

  async check(reply: string): Promise<Figure[]> {
    const figures = this.figuresIn(reply);
    const unsourced = figures.filter(({ verified }) => !verified);
    // Reports often quote a table's size from the prompt. Counting it here saves the model a turn.
    const quoted = this.catalog.tables.filter(({ rows }) =>
      unsourced.some(({ text }) => text.replaceAll(',', '') === String(rows)),
    );
    for (const { name } of quoted) await this.query(`SELECT count(*) AS row_count FROM ${sqlName(name)}`);
    return quoted.length > 0 ? this.figuresIn(reply) : figures;
  }

  private figuresIn(reply: string): Figure[] {
    const { names, years } = this.catalog;
    const code = this.results.map((result) => result.code);
    const results = [...this.evidence.values()];
    return checkFigures(reply, { results, question: this.question, names, years, code });
  }

  private async queryOnce(query: Query): Promise<QueryResult> {
    // A replay may take another path after a passing fault, and must not be given another query's rows.
    const key = `query:${++this.queries}:${createHash('sha256').update(query.sql).digest('hex').slice(0, 16)}`;
    const outcome = await this.task.once(key, () => this.tryQuery(query));
    if ('code' in outcome) throw AppError.revive(outcome);
    return outcome;
  }

  private async tryQuery(query: Query): Promise<QueryResult | Failure> {
    const { id: requestId, ownerId: userId, signal } = this.task;
    const tables = this.catalog.queryTables;
    try {
      return await this.runner.run({ ...query, tables, requestId, userId, signal });
    } catch (error) {
      if (isBadInput(error)) return error.toFailure();
      throw error;
    }
  }
}

function isBadInput(error: unknown): error is AppError {
  return error instanceof AppError && error.kind === 'bad_input';
}
