import type { QueryResult, SqlRunner } from '@app/compute';
import { AppError, type Failure, sqlName, type TaskContext } from '@app/core';
import { checkFigures, type Evidence, type Figure } from '@app/figures';
import type { AgentStep, Result } from './analyst.contract.js';
import type { Catalog } from './catalog.js';
import { describeFailure, describeResult, unitWarnings } from './observation.js';

/** A finished answer, before its unverified figures are marked. */
export interface Draft {
  reply: string;
  answered: boolean;
  figures: Figure[];
  /** Our own words to follow the reply, which need no check. */
  remarks: string[];
}

/** What one analysis has done so far: its steps and its results. The model and the rules both work at it. */
export class Workbench {
  readonly results: Result[] = [];
  readonly steps: AgentStep[] = [];
  /** Why the latest query failed, if it did. */
  lastFailure: Failure | undefined;
  private readonly evidence: Evidence[] = [];
  private queries = 0;

  constructor(
    readonly question: string,
    readonly catalog: Catalog,
    readonly task: TaskContext,
    private readonly runner: SqlRunner,
  ) {}

  /** Shows a step to whoever follows the task, then does its work and shows what that returns. */
  async step(
    step: Omit<AgentStep, 'observation'>,
    work: () => Promise<string | null> | string | null,
  ): Promise<string | null> {
    const { action, turn } = step;
    await this.task.emit(`step:${turn}`, {
      type: 'step',
      action,
      turn,
      text: step.code ?? step.thought ?? '',
    });
    const observation = await work();
    if (observation !== null)
      await this.task.emit(`observation:${turn}`, { type: 'observation', turn, text: observation });
    this.steps.push({ ...step, observation });
    return observation;
  }

  /** Returns the observation: the result, or a fault of the query to learn from. Any other fault ends the task. */
  async execute(sql: string, reader: 'model' | 'code'): Promise<string> {
    const { language } = this.task;
    const outcome = await this.task.once(`query:${++this.queries}`, () => this.tryQuery(sql));
    this.lastFailure = 'code' in outcome ? outcome : undefined;
    if ('code' in outcome) return describeFailure(outcome, language);

    const id = `r${this.results.length + 1}`;
    const { columns, rows, rowCount, origins } = outcome;
    const units = origins.map(({ unit }) => unit ?? null);
    const result: Result = { id, language: 'sql', code: sql, columns, units, rows, row_count: rowCount };
    const { text, rowsShown } = describeResult(result, language, unitWarnings(outcome, language));
    this.results.push(result);
    // A figure cannot come from a row that the model never saw. Matching one would be chance.
    this.evidence.push({ ...outcome, id, rows: reader === 'model' ? rows.slice(0, rowsShown) : rows });
    return text;
  }

  async check(reply: string): Promise<Figure[]> {
    const unsourced = this.figuresIn(reply).filter(({ verified }) => !verified);
    // Reports often quote a table's size from the prompt. Counting it here saves the model a turn.
    const quoted = this.catalog.tables.filter(({ rows }) =>
      unsourced.some(({ text }) => text.replaceAll(',', '') === String(rows)),
    );
    for (const { name } of quoted)
      await this.execute(`SELECT count(*) AS row_count FROM ${sqlName(name)}`, 'code');
    return this.figuresIn(reply);
  }

  private figuresIn(reply: string): Figure[] {
    const { names, years } = this.catalog;
    const code = this.results.map((result) => result.code);
    return checkFigures(reply, { results: this.evidence, question: this.question, names, years, code });
  }

  private async tryQuery(sql: string): Promise<QueryResult | Failure> {
    const { id: requestId, ownerId: userId, signal } = this.task;
    try {
      return await this.runner.run({ sql, tables: this.catalog.queryTables, requestId, userId, signal });
    } catch (error) {
      if (error instanceof AppError && error.kind === 'bad_input') return error.toFailure();
      throw error;
    }
  }
}
