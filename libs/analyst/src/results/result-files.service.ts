import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { mayBeCut, type QueryTable, SqlRunner } from '@app/compute';
import { AppError, notFound, temporaryPrefix, withScratch } from '@app/core';
import { Injectable } from '@nestjs/common';
import { AnalysisRecords, type PastAnalysis } from '../analysis-records.service.js';
import { headersOf, type Result } from '../analyst.contract.js';
import { PythonRows } from '../python/python-rows.service.js';
import type { Download } from '../results.contract.js';

const MAX_NAME_LENGTH = 60;

export interface ResultRequest extends Download {
  userId: number;
  taskId: string;
  resultId: string;
  signal: AbortSignal;
}

@Injectable()
export class ResultFiles {
  constructor(
    private readonly records: AnalysisRecords,
    private readonly runner: SqlRunner,
    private readonly pythonRows: PythonRows,
  ) {}

  /** Writes the whole result before `send` starts, so that a failure is an error and never half a file. */
  async lend(
    { userId, taskId, resultId, format, signal }: ResultRequest,
    send: (path: string, name: string) => Promise<void>,
  ): Promise<void> {
    const { analysis, catalog, question } = await this.records.find({ userId }, taskId);
    const result = analysis.results.find(({ id }) => id === resultId);
    if (!result) throw notFound({ en: 'The result', zh: '该结果' });
    const content =
      result.language === 'sql'
        ? queryOf(result, catalog)
        : { rows: await this.keptRows(userId, taskId, result) };

    await withScratch(await mkdtemp(temporaryPrefix()), async (folder) => {
      const path = join(folder, 'result');
      const job = {
        content,
        format,
        path,
        headers: headersOf(result),
        rowCount: result.row_count,
        sheetName: result.id,
      };
      await this.runner.writeFile(job, signal);
      await send(path, `${safeName(result.title ?? question, result.id)}.${format}`);
    });
  }

  private async keptRows(userId: number, taskId: string, result: Result): Promise<Result['rows']> {
    const rows = await this.pythonRows.whole(userId, taskId, result);
    if (rows.length === result.row_count) return rows;
    throw new AppError('bad_input', 'RESULT_TOO_LARGE', {
      en: 'This Python result was too long to keep whole. Ask for it as a SQL query, which has no such limit.',
      zh: '该 Python 结果过长，未能完整保存。请改用 SQL 查询，它没有这一限制。',
    });
  }
}

/** With its file purged a query cannot run again, but the answer holds a short result whole. */
function queryOf(
  { code, rows, row_count }: Result,
  catalog: PastAnalysis['catalog'],
): { sql: string; tables: QueryTable[] } | Pick<Result, 'rows'> {
  if (!(catalog instanceof AppError)) return { sql: code, tables: catalog.queryTables };
  if (rows.length < row_count || rows.flat().some(mayBeCut)) throw catalog;
  return { rows };
}

function safeName(title: string, id: string): string {
  const words =
    [...title]
      .slice(0, MAX_NAME_LENGTH)
      .join('')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...words, id].join('-');
}
