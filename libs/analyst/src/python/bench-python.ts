import type { PythonRunner, TaskPython } from '@app/compute';
import { AppError, type Failure, type TaskContext } from '@app/core';
import type { Catalog } from '../catalog.js';
import { type Block, type Room, readBlock } from './read-block.js';
import type { PythonRows } from './python-rows.service.js';

/** The Python blocks of one analysis. What each gave is stored, so a replay runs none until there is a new one. */
export class BenchPython {
  private readonly session: TaskPython;
  private succeeded: string[] = [];
  private blocks = 0;

  constructor(
    private readonly runner: PythonRunner,
    private readonly rows: PythonRows,
    private readonly catalog: Catalog,
    private readonly task: TaskContext,
  ) {
    this.session = runner.open(task, () => catalog.queryTables);
  }

  async isOn(): Promise<boolean> {
    return (await this.runner.whyOff()) === null;
  }

  async run(code: string, room: Room): Promise<Block> {
    const outcome = await this.task.once(`python:${++this.blocks}`, () => this.tryBlock(code, room));
    if ('code' in outcome) {
      if (outcome.code === 'PYTHON_RESET') this.succeeded = [];
      throw AppError.revive(outcome);
    }
    this.succeeded.push(code);
    return outcome;
  }

  close(): void {
    this.session.close();
  }

  private async tryBlock(code: string, room: Room): Promise<Block | Failure> {
    const { id, ownerId, language } = this.task;
    try {
      const output = await this.session.run(code, this.succeeded);
      const tables = this.catalog.queryTables;
      const { block, longResults } = readBlock(output, { code, tables, language, ...room });
      for (const [resultId, rows] of longResults) await this.rows.keep(ownerId, id, resultId, rows);
      return block;
    } catch (error) {
      if (error instanceof AppError && error.kind === 'bad_input') return error.toFailure();
      throw error;
    }
  }
}
